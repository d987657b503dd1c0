#include "vkkc/Transforms/Arrays.h"

#include "Arrays/Emit/EmitStep.h"
#include "Arrays/Read/ReadProgram.h"

#include <deque>

using namespace llvm;

namespace vkkc {
namespace {

using namespace arrays;

/// What a step needs beyond the kernel's own figure, if it uses a region whose size varies.
std::optional<Expression> varyingScratchBytes(const StepFunction &Step, const Scratch &Memory) {
  std::optional<Expression> Bytes;
  for (Value *Address : Step.regions())
    if (const Scratch::Region &Used = Memory.regionAt(Address);
        Used.Units.uses(Expression::Op::Variable))
      Bytes = larger(Bytes.value_or(0), (Used.Start + Used.Units) * ScratchUnit);
  return Bytes;
}

Error emitSteps(const Planning &With, std::vector<ArrayStep> &Steps) {
  SharedValues Shared(With.Memory);
  std::deque<StepFunction> Functions;
  std::vector<Scratch::Interval> Loops;
  for (auto [Position, Step] : enumerate(With.Result.Steps)) {
    ArrayStep &Made = Steps.emplace_back(
        ArrayStep{nullptr, Step.Outline, Step.BodySteps, 1, {1, 1}, Step.Explanation});
    if (!Step.When.is(1))
      Made.Outline.When = Step.When;
    while (!Loops.empty() && Loops.back().second < Position)
      Loops.pop_back();
    if (Step.Outline.Loop)
      Loops.emplace_back(Position, Position + Step.BodySteps);
    if (Step.Is == StepPlan::Kind::Control)
      continue;

    StepFunction &Body = Functions.emplace_back(With, Shared, Step, !Loops.empty());
    Made.Entry = &Body.function();
    if (Step.Is == StepPlan::Kind::Scalar) {
      emitScalarStep(Body, With, Shared, Step);
    } else {
      Grid Size = emitStep(Body, Step, With.Host);
      Made.WorkgroupSize = Size.WorkgroupSize;
      Made.Groups = Size.Groups;
    }
    for (Value *Address : Body.regions())
      With.Memory.noteUse(Address, Position, Loops);
  }

  Error Failure = Shared.finish();
  if (Expression Bytes = With.Memory.layOut();
      !Bytes.is(0) || any_of(Functions, [](auto &Each) { return !Each.regions().empty(); }))
    With.Description.Scratch = {Bytes, {}};
  auto Dispatches = make_filter_range(Steps, std::mem_fn(&ArrayStep::Entry));
  for (auto [Made, Body] : zip(Dispatches, Functions)) {
    Made.Outline.ScratchBytes = varyingScratchBytes(Body, With.Memory);
    Body.finish();
  }
  return Failure;
}

} // namespace

Error scheduleArrays(Function &Entry, PassContext &Context) {
  Flow Host(Entry, Context.Description);
  Program Code;
  TRY(readProgram(Entry, Context, Host, Code));
  Scratch Memory(Entry, Code.Nodes, Host);
  Plan Whole;
  Planning With{Entry, Context.Description, Code, Host, Memory, Whole};
  TRY(planSteps(With));
  return emitSteps(With, Context.Steps);
}

} // namespace vkkc
