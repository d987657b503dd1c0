// A matrix is an i32 handle in the IR, so that every pass can move it like any scalar. Types spread
// from the builtins that make and take handles, through phis, selects and private arrays.

#include "vkkc/IR/MatrixTypes.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Memory.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace vkkc {
namespace {

/// The operand that names the type of the call's result, if that is a matrix.
std::optional<unsigned> resultTypeOperand(Builtin Which) {
  switch (Which) {
  case Builtin::MatrixLoad: return 1;
  case Builtin::MatrixFill:
  case Builtin::MatrixMultiplyAdd:
  case Builtin::MatrixCombine:
  case Builtin::MatrixConvert:
  case Builtin::MatrixInsert: return 0;
  default: return std::nullopt;
  }
}

/// Each operand that is a matrix, with the operand that names its type.
SmallVector<std::pair<unsigned, unsigned>, 3> matrixOperands(Builtin Which) {
  switch (Which) {
  case Builtin::MatrixStore: return {{4, 1}};
  case Builtin::MatrixMultiplyAdd: return {{3, 1}, {4, 2}, {5, 0}};
  case Builtin::MatrixCombine: return {{2, 0}, {3, 0}};
  case Builtin::MatrixConvert: return {{2, 1}};
  case Builtin::MatrixExtract:
  case Builtin::MatrixInsert: return {{1, 0}};
  default: return {};
  }
}

Error misuse(const Instruction &I) {
  return errorAt(I,
                 "a cooperative matrix can be kept only in a local variable, or in a local array "
                 "of matrices of one type");
}

} // namespace

Expected<DenseMap<const Value *, int>> inferMatrixTypes(Function &Entry) {
  DenseMap<const Value *, int> Types;
  SmallVector<std::pair<Value *, int>> Work;
  for (Instruction &I : instructions(Entry)) {
    Builtin Which = builtinOf(&I);
    if (std::optional<unsigned> TypeAt = resultTypeOperand(Which))
      Work.push_back({&I, constantOperand<int>(cast<CallInst>(I), *TypeAt)});
    for (auto [Operand, TypeAt] : matrixOperands(Which))
      Work.push_back({I.getOperand(Operand), constantOperand<int>(cast<CallInst>(I), TypeAt)});
  }
  if (Work.empty())
    return Types;

  auto ByRoot = accessesByRoot(Entry);
  while (!Work.empty()) {
    auto [Handle, Code] = Work.pop_back_val();
    if (isa<ConstantData>(Handle))
      continue;
    auto *I = cast<Instruction>(Handle);
    if (auto [Known, IsNew] = Types.try_emplace(I, Code); !IsNew) {
      if (Known->second != Code)
        return misuse(*I);
      continue;
    }
    auto SpreadToRoot = [&](Value *Pointer) {
      Value *Root = getUnderlyingObject(Pointer, 0);
      Work.push_back({Root, Code});
      return isa<AllocaInst>(Root);
    };

    if (isa<AllocaInst>(I)) {
      for (const Access &Each : ByRoot[I])
        Work.push_back({Each.Writes ? Each.I->getOperand(0) : Each.I, Code});
      continue;
    }
    if (isa<PHINode, SelectInst, FreezeInst>(I)) {
      for (Value *Operand : drop_begin(I->operands(), isa<SelectInst>(I) ? 1 : 0))
        Work.push_back({Operand, Code});
    } else if (isa<LoadInst>(I) ? !SpreadToRoot(I->getOperand(0))
                                : !resultTypeOperand(builtinOf(I))) {
      return misuse(*I);
    }
    for (User *U : I->users()) {
      if (isa<PHINode, SelectInst, FreezeInst>(U))
        Work.push_back({U, Code});
      else if (isa<StoreInst>(U) ? !SpreadToRoot(U->getOperand(1))
                                 : matrixOperands(builtinOf(U)).empty())
        return misuse(*cast<Instruction>(U));
    }
  }
  return Types;
}

} // namespace vkkc
