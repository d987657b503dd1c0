#pragma once

#include "Vulkan/ResourcePrinter.h"
#include "Vulkan/Variables.h"

#include <llvm/IR/IntrinsicInst.h>

namespace vkkc {

/// Prints the instructions of a kernel, one for one. Its parts are in files of their own.
class FunctionPrinter {
public:
  FunctionPrinter(ModuleBuilder &Module, llvm::Function &Entry, const PrintRequest &Request,
                  const MatrixTypeMap &Matrices)
      : Module(Module), Entry(Entry), Request(Request), Matrices(Matrices),
        Storage(Module, Entry, Request, Matrices), Bound(Module, Entry, Request.Description) {}

  void print();
  llvm::ArrayRef<Expression> harmfulOverlaps() const { return Storage.HarmfulOverlaps; }
  /// Whether a load or a store that is not atomic goes to a coherent buffer.
  bool hasCoherentAccess() const;

private:
  // FunctionPrinter.cpp
  Id id(const llvm::Value *V);
  Id typeOf(const llvm::Value *V);
  /// Gives a constant that stands in for a matrix, on a path where there is none, the right type.
  Id idAs(const llvm::Value *V, Id Type);
  Words ids(llvm::ArrayRef<llvm::Use> Operands);
  /// Prints I as one instruction.
  void define(const llvm::Instruction &I, spv::Op Op, llvm::ArrayRef<Word> Operands);
  void printLine(const llvm::Instruction &I);
  void printInstruction(llvm::Instruction &I);
  void printBranch(const llvm::BranchInst &Branch);
  void printFloatComparison(const llvm::FCmpInst &Comparison);
  void printIntrinsic(const llvm::IntrinsicInst &Call);
  void printBuiltin(llvm::CallInst &Call);
  void printDot(const llvm::CallInst &Call);

  // PrintCooperation.cpp
  Words memoryOperands(const llvm::Value *Pointer) const;
  Id scope(codes::scope Reach);
  Id semantics(codes::order Order, bool OrdersBuffers = true);
  void printBarrier(const llvm::CallInst &Call);
  void printAtomic(const llvm::CallInst &Call);
  void printSubgroupOperation(const llvm::CallInst &Call);

  // PrintMatrices.cpp
  std::uint32_t holdersOf(codes::matrix_type Matrix) const;
  void requireMatrixTypes();
  Id componentFromBits(codes::matrix_component Component, Id Bits);
  void defineBitsOf(const llvm::CallInst &Call, codes::matrix_component Component, Id Element);
  Id matrixOperand(const llvm::CallInst &Call, unsigned Index, unsigned TypeIndex);
  void printMatrixElementAccess(const llvm::CallInst &Call);
  void printMatrixConversion(const llvm::CallInst &Call);
  void printTensorAccess(const llvm::CallInst &Call);
  void printMatrixProduct(const llvm::CallInst &Call);
  void printMatrixOperation(const llvm::CallInst &Call);

  ModuleBuilder &Module;
  llvm::Function &Entry;
  const PrintRequest &Request;
  const MatrixTypeMap &Matrices;
  Variables Storage;
  ResourcePrinter Bound;
  llvm::DenseMap<const llvm::Value *, Id> Ids;
  std::map<std::string, Id> Files;
  const llvm::DILocation *LastLocation = nullptr;
};

} // namespace vkkc
