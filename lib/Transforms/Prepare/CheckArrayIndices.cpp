#include "vkkc/Transforms/Prepare.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {
namespace {

/// If not, the address may be the one past the end.
bool isDereferenced(const Value *Pointer) {
  return any_of(Pointer->users(), [&](const User *U) {
    if (const auto *Member = dyn_cast<GetElementPtrInst>(U))
      return Member->getNumIndices() > 1 && isDereferenced(Member);
    return getLoadStorePointerOperand(U) == Pointer;
  });
}

/// std::array's operator[] returns the reference that its caller then uses.
bool isArraySubscript(const Function &F) {
  // The mangled form of `array<...>::operator[]`.
  return F.getName().contains("5arrayI") && F.getName().contains("EixE");
}

} // namespace

void checkArrayIndices(Function &F) {
  bool IsSubscriptOperator = isArraySubscript(F);
  for (GetElementPtrInst *Subscript : snapshot<GetElementPtrInst>(F)) {
    auto *Array = dyn_cast<ArrayType>(Subscript->getSourceElementType());
    // An array of one element or none may be a flexible member.
    if (!Array || Subscript->getNumIndices() != 2 || Array->getNumElements() <= 1)
      continue;
    if (!IsSubscriptOperator && !isDereferenced(Subscript))
      continue;
    IRBuilder<> B(Subscript);
    emitBuiltin(B, Builtin::CheckIndex, B.getVoidTy(),
                {B.CreateSExt(Subscript->getOperand(2), B.getInt64Ty()),
                 B.getInt64(Array->getNumElements())});
  }
}

} // namespace vkkc
