#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {
namespace {

bool hasSignalingNan(const Constant &Known) {
  if (const auto *Real = dyn_cast<ConstantFP>(&Known))
    return Real->getValue().isSignaling();
  if (Known.getType()->isVectorTy())
    for (unsigned Index = 0; const Constant *Lane = Known.getAggregateElement(Index); ++Index)
      if (hasSignalingNan(*Lane))
        return true;
  return false;
}

/// No integer of 16 or 64 bits appears, since the device may lack them.
Value *fromHiddenWords(IRBuilderBase &B, const ConstantFP &Real) {
  Type *Ty = Real.getType();
  uint64_t Bits = Real.getValue().bitcastToAPInt().getZExtValue();
  Value *Low = emitHidden(B, B.getInt32(Bits));
  if (Ty->isHalfTy())
    return B.CreateExtractElement(B.CreateBitCast(Low, FixedVectorType::get(Ty, 2)), B.getInt32(0));
  if (Ty->isFloatTy())
    return B.CreateBitCast(Low, Ty);
  Value *Words = ConstantVector::get({B.getInt32(0), B.getInt32(Bits >> 32)});
  return B.CreateBitCast(B.CreateInsertElement(Words, Low, B.getInt32(0)), Ty);
}

Value *hide(IRBuilderBase &B, Constant &Known) {
  if (!hasSignalingNan(Known))
    return &Known;
  if (const auto *Real = dyn_cast<ConstantFP>(&Known))
    return fromHiddenWords(B, *Real);
  Value *Lanes = PoisonValue::get(Known.getType());
  for (unsigned Index = 0; Constant *Lane = Known.getAggregateElement(Index); ++Index)
    Lanes = B.CreateInsertElement(Lanes, hide(B, *Lane), B.getInt32(Index));
  return Lanes;
}

} // namespace

void hideSignalingNans(Function &Entry) {
  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  DenseMap<Constant *, Value *> Hidden;
  for (Instruction *I : snapshot(Entry)) {
    for (Use &Operand : I->operands()) {
      auto *Known = dyn_cast<Constant>(Operand);
      if (!Known || !hasSignalingNan(*Known))
        continue;
      Value *&Same = Hidden[Known];
      Operand = Same = Same ? Same : hide(B, *Known);
    }
  }
}

} // namespace vkkc
