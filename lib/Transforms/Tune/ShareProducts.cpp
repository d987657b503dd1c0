#include "vkkc/Transforms/Tune.h"

#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

/// Null unless it is a word that was widened.
Value *wordIn(Value *Wide) {
  Type *Word = Type::getInt32Ty(Wide->getContext());
  if (const APInt *Number = nullptr; match(Wide, m_APInt(Number)) && Number->isIntN(32))
    return ConstantInt::get(Word, Number->getZExtValue());
  Value *Narrow = nullptr;
  return match(Wide, m_ZExtOrSExt(m_Value(Narrow))) && Narrow->getType() == Word ? Narrow : nullptr;
}

void takeLowWords(BinaryOperator &Wide) {
  Value *Left = wordIn(Wide.getOperand(0));
  Value *Right = wordIn(Wide.getOperand(1));
  if (!Left || !Right || isa<Constant>(Left))
    return;
  for (User *U : make_early_inc_range(Left->users())) {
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

} // namespace

void shareProducts(Function &Entry) {
  for (BinaryOperator *Each : snapshot<BinaryOperator>(Entry))
    if (Each->getOpcode() == Instruction::Mul && Each->getType()->isIntegerTy(64))
      takeLowWords(*Each);
  removeDeadCode(Entry);
}

} // namespace vkkc
