#include "Pipeline.h"

#include "EmitVariants.h"
#include "Passes.h"
#include "Variants.h"
#include "vkkc/IR/Entry.h"
#include "vkkc/IR/KernelArguments.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Dispatches are numbered, and a loop's steps are indented.
void explain(ArrayRef<ArrayStep> Steps, unsigned Depth, unsigned &Number, raw_ostream &Out) {
  for (; !Steps.empty(); Steps = Steps.drop_front(1 + Steps.front().BodySteps)) {
    const ArrayStep &Step = Steps.front();
    if (Step.Outline.Check)
      continue;
    Out.indent(2 * Depth) << (!Step.Forms.empty() ? "step " + std::to_string(++Number) : "loop")
                          << ", " << Step.Explanation << '\n';
    explain(Steps.slice(1, Step.BodySteps), Depth + 1, Number, Out);
  }
}

/// Puts the dispatches, which are in one list, among the checks and into the loops.
std::vector<Step> nest(ArrayRef<ArrayStep> Planned, MutableArrayRef<Step> &Dispatches) {
  std::vector<Step> Nested;
  for (; !Planned.empty(); Planned = Planned.drop_front(1 + Planned.front().BodySteps)) {
    Step &Each = Nested.emplace_back(Planned.front().Outline);
    if (Each.Loop) {
      Each.Loop->Steps = nest(Planned.slice(1, Planned.front().BodySteps), Dispatches);
    } else if (!Each.Check) {
      Each.Writes = std::move(Dispatches.front().Writes);
      Each.Variants = std::move(Dispatches.front().Variants);
      Dispatches = Dispatches.drop_front();
    }
  }
  return Nested;
}

} // namespace

PassContext Pipeline::contextFor(Kernel &Description) {
  return {*Unit.IR, Job.Options, Library, Passes, Calls, Unit.DoubleLiterals, Description};
}

Error Pipeline::prepare() {
  if (Job.Options.PhysicalAddressing)
    usePhysicalAddresses(*Unit.IR);
  Kernel None;
  PassContext Context = contextFor(None);
  return runStage(Stage::Prepare, Context);
}

/// Adds each lowering of the description's last step to Variants. Only is as an ArrayForm has it.
Error Pipeline::lowerStep(PassContext Context, std::vector<LoweredVariant> &Variants,
                          const std::optional<Expression> &Only) {
  Kernel &Description = Context.Description;
  for (Stage Each : {Stage::Inline, Stage::Simplify, Stage::Memory})
    TRY(runStage(Each, Context));
  Description.Steps.back().Writes = writtenArguments(*Context.Entry, Description);

  std::vector<VariantPlan> Plans = Only ? std::vector{planMatrixVariant(Context, *Only)}
                                        : planVariants(Context, Job.AddsFallbacks);
  if (any_of(Plans, std::mem_fn(&VariantPlan::HasArraysInScratch)))
    Description.Scratch = {0, firstFreeBinding(Description)};
  for (const VariantPlan &Plan : Plans) {
    PassContext &Copy =
        Variants.emplace_back(LoweredVariant{Context, Description.Steps.size() - 1}).Context;
    if (Plan.HasArraysInScratch)
      Made.insert(Copy.Entry = cloneWithScratch(*Context.Entry));
    else if (ValueToValueMapTy Mapping; &Plan != &Plans.back())
      Made.insert(Copy.Entry = CloneFunction(Context.Entry, Mapping));
    Copy.Plan = Plan;
    Copy.Form = describeLaunch(Description, Plan);
    TRY(runStage(Stage::Legalize, Copy));
    if (Copy.Form.For != Target::OpenCL)
      TRY(runStage(Stage::Structure, Copy));
    bool UsesServiceBuffer = !serviceBuffer(*Copy.Entry)->use_empty();
    if (!UsesServiceBuffer)
      Copy.Constants.clear();
    if (UsesServiceBuffer || Copy.Form.SpillBytes)
      Description.ServiceBuffer = Description.ServiceBuffer.value_or(firstFreeBinding(Description));
  }
  return Error::success();
}

Error Pipeline::lowerArraySteps(PassContext Context, std::vector<ArrayStep> &Steps,
                                std::vector<LoweredVariant> &Variants, std::string &Explanation) {
  Kernel &Description = Context.Description;
  TRY(runStage(Stage::Inline, Context));
  TRY(runStage(Stage::Arrays, Context));
  Steps = std::exchange(Context.Steps, {});
  for (const ArrayStep &Step : Steps)
    for (const ArrayForm &Each : Step.Forms)
      Made.insert(Each.Entry);
  if (std::optional<ScratchBuffer> Scratch = std::exchange(Description.Scratch, std::nullopt))
    Description.Scratch = {Scratch->Bytes, firstFreeBinding(Description)};
  if (unsigned Number = 0; Job.Explain) {
    raw_string_ostream Out(Explanation);
    explain(Steps, 1, Number, Out << Description.Name << ":\n");
  }
  for (const ArrayStep &Step : Steps) {
    if (!Step.Forms.empty())
      Description.Steps.emplace_back();
    for (const ArrayForm &Form : Step.Forms) {
      size_t First = Variants.size();
      Context.Entry = Form.Entry;
      TRY(lowerStep(Context, Variants, Form.Only));
      for (LoweredVariant &Each : drop_begin(Variants, First)) {
        Each.Context.Form.WorkgroupSize = {Form.WorkgroupSize, 1, 1};
        Each.Context.Form.Groups = {Form.Groups[0], Form.Groups[1], 1};
      }
    }
  }
  // That asks something of a launch's range, and an array kernel has none.
  Description.Cooperates = false;
  return Error::success();
}

Error Pipeline::compile(const SourceKernel &Source, Bundle &Into) {
  Kernel Description = Source.Description;
  Description.NarrowIntegers = Job.Options.NarrowIntegers;
  PassContext Context = contextFor(Description);
  Context.FastMath = Job.Options.FastMath || Source.FastMath;
  Context.Promises = Source.Promises;
  Context.Globals = Source.Globals;
  Context.Entry = Source.Body;
  TRY(runStage(Stage::Entry, Context));
  Made = {Context.Entry};
  auto EraseFunctions = make_scope_exit([&] {
    for (Function *Each : Made)
      Each->eraseFromParent();
  });
  std::vector<LoweredVariant> Variants;
  std::vector<ArrayStep> ArraySteps;
  if (Description.Is != Kernel::Kind::Array)
    Description.Steps.emplace_back();
  TRY(Description.Is == Kernel::Kind::Array
          ? lowerArraySteps(Context, ArraySteps, Variants, Into.Explanation)
          : lowerStep(Context, Variants));

  // Only now is it known whether any variant needs the service buffer: a fault or a printf may
  // have been listed and then found to be dead.
  if (!Description.ServiceBuffer) {
    Description.Faults.clear();
    Description.Prints.clear();
  }
  for (auto &[Copy, StepIndex] : Variants) {
    // The steps have one entry point name, so that equal ones share a module.
    std::string Stem = Copy.Form.EntryPoint;
    if (Description.Is == Kernel::Kind::Array)
      Stem += "_step" + std::to_string(StepIndex + 1);
    if (!Copy.Constants.empty())
      Copy.Form.Constants = Into.add(Stem + ".constants", Copy.Constants);
    for (Target For : Copy.Plan.Targets) {
      Copy.Form.For = For;
      TRY(emitVariants(Copy, Job, Stem, Into, Description.Steps[StepIndex]));
    }
  }
  if (MutableArrayRef<Step> Dispatches = Description.Steps; !ArraySteps.empty())
    Description.Steps = nest(ArraySteps, Dispatches);
  Into.Contents.Kernels.push_back(std::move(Description));
  return Error::success();
}

} // namespace vkkc
