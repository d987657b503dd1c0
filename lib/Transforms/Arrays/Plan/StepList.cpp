#include "Arrays/Plan/StepList.h"

#include "Arrays/Plan/Traversal.h"
#include "vkkc/IR/Memory.h"

using namespace llvm;

namespace vkkc::arrays {

StepPlan &StepList::add(StepPlan::Kind Is, CallInst *At, const Expression &When,
                        const std::string &Explanation) {
  StepPlan &Step = With.Result.Steps.emplace_back();
  Step.Is = Is;
  Step.At = At;
  Step.When = When;
  Step.Explanation = Explanation + std::exchange(Split, "");
  return Step;
}

Expression StepList::checkedCount(const Values &Extents, const Statement &Of,
                                  const Expression &When) {
  Expression Count = countOf(Extents, With.Host);
  if (Extents.size() > 1 && !hasPhysicalAddresses(*With.Entry.getParent()))
    With.require(select(less(Count, int64_t(1) << 31), 1, !andThen(Limits, When)), *Of.At,
                 "there must be fewer than 2^31 elements");
  for (Value *Extent : Extents) {
    Expression IsValid = less(-1, *With.Host.of(Extent));
    // The host may run a round that the device does not.
    if (IsValid.uses(Expression::Op::Variable) && !With.Host.overall(Of.At->getParent()).IsExact)
      Limits = both(Limits, IsValid);
    else
      With.require(IsValid, *Of.At, "an extent is negative");
  }
  return Count;
}

Value *StepList::allocate(const Expression &Bytes) {
  return With.Memory.allocate(Bytes, Limits, With.Result.Steps.size());
}

std::string StepList::heading(const Statement &Of, const Expression &When) {
  return linesOf(Of.At) + (When.is(1) ? ": " : ", otherwise: ");
}

} // namespace vkkc::arrays
