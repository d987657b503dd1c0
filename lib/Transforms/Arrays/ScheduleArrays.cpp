#include "vkkc/Transforms/Arrays.h"

#include "Arrays/Emit/EmitStep.h"
#include "Arrays/Products/EmitProduct.h"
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
  // For each of the functions, the position of its step.
  std::vector<size_t> Owners;
  std::vector<Scratch::Interval> Loops;
  bool HasVulkan =
      any_of(With.Context.Options.Targets, [](Target Each) { return Each != Target::OpenCL; });
  for (auto [Position, Step] : enumerate(With.Result.Steps)) {
    ArrayStep &Made =
        Steps.emplace_back(ArrayStep{{}, Step.Outline, Step.BodySteps, Step.Explanation});
    if (!Step.When.is(1))
      Made.Outline.When = Step.When;
    while (!Loops.empty() && Loops.back().second < Position)
      Loops.pop_back();
    if (Step.Outline.Loop)
      Loops.emplace_back(Position, Position + Step.BodySteps);
    if (Step.Is == StepPlan::Kind::Control)
      continue;

    auto AddForm = [&](function_ref<Grid(StepFunction &)> Emit) -> ArrayForm & {
      StepFunction &Body = Functions.emplace_back(With, Shared, Step, !Loops.empty());
      Grid Size = Emit(Body);
      for (Value *Address : Body.regions())
        With.Memory.noteUse(Address, Position, Loops);
      Owners.push_back(Position);
      return Made.Forms.emplace_back(ArrayForm{&Body.function(), Size.WorkgroupSize, Size.Groups});
    };
    if (Step.Is == StepPlan::Kind::Tiled && HasVulkan)
      for (const MatrixPlan &Shape : matrixPlansFor(*Step.Multiplied))
        AddForm([&](StepFunction &Body) {
          return emitProductStep(Body, Step, With.Host, &Shape);
        }).Only = Shape.suitsDevice();
    AddForm([&](StepFunction &Body) {
      if (Step.Multiplied || Step.Chained)
        return emitProductStep(Body, Step, With.Host);
      if (Step.Is != StepPlan::Kind::Scalar)
        return emitStep(Body, Step, With.Host);
      emitScalarStep(Body, With, Shared, Step);
      return Grid();
    });
  }

  Error Failure = Shared.finish();
  if (Expression Bytes = With.Memory.layOut();
      !Bytes.is(0) || any_of(Functions, [](auto &Each) { return !Each.regions().empty(); }))
    With.Description.Scratch = {Bytes, {}};
  for (auto [Position, Body] : zip(Owners, Functions)) {
    Steps[Position].Outline.ScratchBytes = varyingScratchBytes(Body, With.Memory);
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
  Planning With{Entry, Context, Context.Description, Code, Host, Memory, Whole};
  TRY(planSteps(With));
  return emitSteps(With, Context.Steps);
}

} // namespace vkkc
