#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/LoopCounts.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

/// Unrolling or specializing can make any other term zero, and any unknown factor -1.
bool mayBecomeNegation(Value *Bound) {
  SmallSetVector<Value *, 8> Terms;
  Terms.insert(Bound);
  for (size_t Next = 0; Next < Terms.size(); ++Next) {
    auto *Term = dyn_cast<Instruction>(Terms[Next]);
    if (!Term || !Term->getType()->isIntegerTy() || Term->getType()->isIntegerTy(1))
      continue;
    bool Scales = isa<MulOperator>(Term) || Term->getOpcode() == Instruction::SDiv;
    if (isa<SubOperator>(Term) || match(Term, m_Not(m_Value())) ||
        (Scales && !match(Term->getOperand(1), m_NonNegative())))
      return true;
    if (isa<BinaryOperator, CastInst, SelectInst, PHINode>(Term))
      Terms.insert(Term->value_op_begin(), Term->value_op_end());
  }
  return false;
}

bool mayCountDown(Value *Tested, ScalarEvolution &Evolution) {
  const auto *Counter = dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(Tested));
  return Counter && !Evolution.isKnownNonNegative(Counter->getStepRecurrence(Evolution));
}

} // namespace

void hideNegatedBounds(Function &Entry) {
  if (loopHeaders(Entry).empty())
    return;
  SmallVector<Use *> Bounds;
  {
    LoopCounts Counts(Entry);
    for (ICmpInst *Test : snapshot<ICmpInst>(Entry))
      // The driver unrolls an unsigned comparison rightly.
      if (!Test->isUnsigned() && Test->getOperand(0)->getType()->isIntegerTy())
        for (Use &Bound : Test->operands())
          if (mayBecomeNegation(Bound) &&
              mayCountDown(Test->getOperand(1 - Bound.getOperandNo()), Counts.Evolution))
            Bounds.push_back(&Bound);
  }
  for (Use *Bound : Bounds) {
    IRBuilder<> B(cast<Instruction>(Bound->getUser()));
    Bound->set(emitHidden(B, *Bound));
  }
}

} // namespace vkkc
