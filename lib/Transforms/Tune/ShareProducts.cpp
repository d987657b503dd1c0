#include "vkkc/Transforms/Tune.h"

#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

/// Null unless it is a value of half the width that was widened.
Value *halfIn(Value *Wide) {
  unsigned Bits = Wide->getType()->getIntegerBitWidth() / 2;
  if (const APInt *Number = nullptr; match(Wide, m_APInt(Number)) && Number->isIntN(Bits))
    return ConstantInt::get(Wide->getContext(), Number->trunc(Bits));
  Value *Narrow = nullptr;
  return match(Wide, m_ZExtOrSExt(m_Value(Narrow))) && Narrow->getType()->isIntegerTy(Bits)
             ? Narrow
             : nullptr;
}

void takeLowHalves(BinaryOperator &Wide) {
  Value *Left = halfIn(Wide.getOperand(0));
  Value *Right = halfIn(Wide.getOperand(1));
  if (!Left || !Right || isa<Constant>(Left))
    return;
  // A square uses its factor twice.
  for (User *U : SmallSetVector<User *, 8>(Left->user_begin(), Left->user_end())) {
    auto *Low = cast<Instruction>(U);
    if (Low->getParent() != Wide.getParent() || Low->use_empty() ||
        !match(Low, m_c_Mul(m_Specific(Left), m_Specific(Right))))
      continue;
    if (Low->comesBefore(&Wide)) {
      for (Value *Factor : Wide.operand_values())
        if (auto *Widened = dyn_cast<Instruction>(Factor);
            Widened && Widened->getParent() == Low->getParent() && Low->comesBefore(Widened))
          Widened->moveBefore(Low);
      Wide.moveBefore(Low);
    }
    Wide.dropPoisonGeneratingFlags();
    Low->replaceAllUsesWith(IRBuilder<>(Low).CreateTrunc(&Wide, Low->getType()));
  }
}

/// Each step multiplies two words and adds, which is one instruction. In words alone, the carries
/// would take comparisons.
void buildFromQuarters(BinaryOperator &Wide) {
  IRBuilder<> B(&Wide);
  auto Halves = [&](Value *Whole) -> std::pair<Value *, Value *> {
    if (Value *Narrow = halfIn(Whole))
      return {Narrow, isa<SExtInst>(Whole) ? B.CreateAShr(Narrow, 63) : B.getInt64(0)};
    return {B.CreateTrunc(Whole, B.getInt64Ty()),
            B.CreateTrunc(B.CreateLShr(Whole, 64), B.getInt64Ty())};
  };
  auto Low = [&](Value *V) { return B.CreateAnd(V, UINT32_MAX); };
  auto High = [&](Value *V) { return B.CreateLShr(V, 32); };
  auto MultiplyAdd = [&](Value *First, Value *Second, Value *Term) {
    return B.CreateAdd(B.CreateMul(First, Second), Term);
  };
  auto [X, AboveX] = Halves(Wide.getOperand(0));
  auto [Y, AboveY] = Halves(Wide.getOperand(1));
  Value *XLow = Low(X), *XHigh = High(X), *YLow = Low(Y), *YHigh = High(Y);
  Value *First = B.CreateMul(XLow, YLow);
  Value *Second = MultiplyAdd(XHigh, YLow, High(First));
  Value *Third = MultiplyAdd(XLow, YHigh, Low(Second));
  Value *Upper = MultiplyAdd(XHigh, YHigh, High(Second));
  Upper = MultiplyAdd(AboveX, Y, MultiplyAdd(X, AboveY, B.CreateAdd(Upper, High(Third))));
  Value *Lower = B.CreateShl(Third, 32);
  Lower = B.CreateOr(Lower, Low(First));
  // Otherwise these would be cut into words and joined again.
  for (User *U : SmallVector<User *>(Wide.users()))
    if (isa<TruncInst>(U) && U->getType()->isIntegerTy(64))
      U->replaceAllUsesWith(Lower);
    else if (match(U, m_LShr(m_Specific(&Wide), m_SpecificInt(64))))
      for (User *Cut : U->users())
        if (isa<TruncInst>(Cut) && Cut->getType()->isIntegerTy(64))
          Cut->replaceAllUsesWith(Upper);
  Value *Raised = B.CreateShl(B.CreateZExt(Upper, Wide.getType()), 64);
  replaceAndErase(&Wide, B.CreateOr(Raised, B.CreateZExt(Lower, Wide.getType())));
}

} // namespace

void shareProducts(Function &Entry) {
  for (BinaryOperator *Each : snapshot<BinaryOperator>(Entry)) {
    unsigned Bits = Each->getType()->getScalarSizeInBits();
    if (Each->getOpcode() != Instruction::Mul || (Bits != 64 && Bits != 128))
      continue;
    takeLowHalves(*Each);
    if (Bits == 128)
      buildFromQuarters(*Each);
  }
  removeDeadCode(Entry);
}

} // namespace vkkc
