#include "Arrays/Plan/Plan.h"

#include "vkkc/IR/Diagnostics.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// The kernel's own line, then that of the user's helper which it is in.
std::string placeOf(const Instruction &At) {
  CallChain Where = CallChain::of(At);
  auto Text = [&](const SourceFrame &Frame) {
    return portableFileName(*At.getModule(), Frame.File) + ":" + utostr(Frame.Line);
  };
  SourceFrame Inner = Where.userFrame();
  SourceFrame Outer = Where.kernelFrame();
  if (Text(Inner) == Text(Outer))
    return Text(Outer);
  return Text(Outer) + ", in '" + StringRef(Inner.Function).split('<').first.str() + "' at " +
         Text(Inner);
}

} // namespace

Expression usualWorkgroupSize() {
  Expression Limit = Expression::fact(Expression::Op::MaxInvocations);
  Expression Lower = select(less(Limit, 128), select(less(Limit, 64), 32, 64), 128);
  return select(less(Limit, PreferredInvocations), Lower, PreferredInvocations);
}

std::string linesOf(ArrayRef<const Instruction *> Places) {
  std::vector<std::string> Lines;
  for (const Instruction *Each : Places)
    if (std::string Line = utostr(CallChain::of(*Each).userFrame().Line);
        !is_contained(Lines, Line))
      Lines.push_back(Line);
  return (Lines.size() > 1 ? "lines " : "line ") + join(Lines, ", ");
}

void Planning::require(const Expression &Holds, Instruction &At, const Twine &Problem,
                       std::vector<Expression> Details) const {
  auto Varies = [](const Expression &Each) { return Each.uses(Expression::Op::Variable); };
  if (Holds.is(1) || any_of(Description.Preconditions,
                            [&](const Precondition &Known) { return Known.Holds == Holds; }))
    return;
  Precondition Check{select(Host.overall(At.getParent()).Host, Holds, 1),
                     (Problem + " at " + placeOf(At)).str(), std::move(Details)};
  auto IsSame = [&](const Precondition &Known) { return Known.Holds == Check.Holds; };
  if (!Varies(Check.Holds)) {
    if (any_of(Check.Details, Varies))
      Check.Details.clear();
    if (!Check.Holds.is(1) && none_of(Description.Preconditions, IsSame))
      Description.Preconditions.push_back(std::move(Check));
    return;
  }
  Check.Holds = select(Host.inRound(At.getParent()).Host, Holds, 1);
  if (any_of(Result.Steps, [&](const StepPlan &Step) {
        return Step.Outline.Check && IsSame(*Step.Outline.Check) &&
               Host.levelOf(Step.At->getParent()) == Host.levelOf(At.getParent());
      }))
    return;
  StepPlan &Step = Result.Steps.emplace_back();
  Step.Is = StepPlan::Kind::Control;
  Step.At = &At;
  Step.Explanation = Check.Message;
  Step.Outline.Check = std::move(Check);
}

} // namespace vkkc::arrays
