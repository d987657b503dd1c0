#pragma once

#include "Vulkan/ModuleBuilder.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"

namespace vkkc {

using MatrixTypeMap = llvm::DenseMap<const llvm::Value *, int>;

/// Declares a kernel's variables as they are first used: its roots, push constants and ids.
class Variables {
public:
  Variables(ModuleBuilder &Module, llvm::Function &Entry, const PrintRequest &Request,
            const MatrixTypeMap &Matrices);

  /// Indices are those of Step after its first.
  Id accessChain(const llvm::GetElementPtrInst &Step, llvm::ArrayRef<Word> Indices);
  /// After accessChain.
  Id variableOf(const llvm::GetElementPtrInst &Step) const {
    return Declared.lookup(
        {Step.getPointerOperand(), Step.getSourceElementType()->getArrayElementType()});
  }
  Id loadParameter(unsigned Offset, Id Result);
  Id loadInput(codes::id_kind Kind, unsigned Axis, Id Result);

  /// Whether other invocations' writes to Root must be seen after a barrier, fence or atomic.
  bool isCoherent(const llvm::Value *Root) const {
    return isSharedArray(Root) || Coherent.contains(Root);
  }
  bool ordersBuffers(const llvm::Instruction &Barrier) const {
    return OrderingBarriers.contains(&Barrier);
  }

  /// The overlaps of arguments that the module must either allow for, or assume to be 0.
  std::vector<Expression> HarmfulOverlaps;

private:
  /// Whether the kernel writes it neither directly nor through another root.
  bool isConstant(const llvm::Argument &Root);
  /// Notes the overlap as harmful, if a launch decides it.
  bool mayOverlap(const llvm::Argument &One, const llvm::Argument &Other);
  Id newBlockType(llvm::Type *Element, bool IsCoherent);
  Id devicePointer(const llvm::GetElementPtrInst &Step, Word Address);
  Id buffer(const llvm::Argument &Root, llvm::Type *Element);
  Id array(const llvm::Value &Root, spv::StorageClass Class, Id Element);
  Id pushConstants();

  ModuleBuilder &Module;
  const PrintRequest &Request;
  const MatrixTypeMap &Matrices;
  /// The variable, or for device memory the block type, of a root seen as an element type.
  llvm::DenseMap<std::pair<const llvm::Value *, llvm::Type *>, Id> Declared;
  llvm::DenseMap<llvm::Type *, Id> BlockTypes;
  std::map<codes::id_kind, Id> Inputs;
  Id PushConstants = 0;
  llvm::DenseMap<const llvm::Value *, llvm::SmallPtrSet<llvm::Type *, 2>> BufferTypes;
  llvm::DenseSet<const llvm::Value *> Written;
  llvm::DenseSet<const llvm::Value *> Coherent;
  llvm::DenseSet<const llvm::Instruction *> OrderingBarriers;
};

} // namespace vkkc
