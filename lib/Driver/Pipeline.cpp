#include "Pipeline.h"

#include "Passes.h"
#include "Variants.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/IR/Waiting.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/Path.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace vkkc {
namespace {

using List = Optimizer::List;

/// Calls through pointers may nest this deep.
constexpr unsigned MaxIndirectRounds = 16;

bool cooperates(Function &Entry) {
  bool Found = any_of(instructions(Entry), [](const Instruction &I) {
    return isCollective(I) || (builtinOf(&I) == Builtin::Input &&
                               isSubgroupId(constantOperand<codes::id_kind>(cast<CallInst>(I), 0)));
  });
  forEachGlobal(Entry,
                [&](GlobalValue &Global, Instruction &) { Found |= isSharedArray(&Global); });
  return Found;
}

} // namespace

Error Pipeline::prepare() {
  Module &M = *Unit.IR;
  if (Options.PhysicalAddressing)
    usePhysicalAddresses(M);
  // The C functions are ordinary code, and go through what follows.
  TRY(Library.link(M));
  describeBuiltins(M);
  describeArrayBuiltins(M);
  describeMathFunctions(M, Library);
  warnOfLostLanes(M);
  numberSharedArrays(M);
  resumeAfterAborts(M);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    // Before the guards, which must see the divisor that is really used.
    if (Options.NarrowIntegers)
      narrowIntegers(F);
    guardDivisions(F, Options.CheckDivide);
    if (Options.CheckBounds)
      checkArrayIndices(F);
  }
  // Last, since it copies code, and with it the calls that stand for shared arrays.
  splitCoroutines(M);
  return Error::success();
}

Error Pipeline::inlineEverything(Function &Entry) {
  TRY(Calls.flatten(Entry));
  for (unsigned Round = 0; Round < MaxIndirectRounds; ++Round) {
    bool Resolved = false;
    TRY(resolveIndirectCalls(Entry, Calls).moveInto(Resolved));
    if (!Resolved)
      break;
    TRY(Calls.flatten(Entry));
  }
  return Error::success();
}

void Pipeline::warnOfDoubleLiterals(Function &Entry) {
  if (Unit.DoubleLiterals.empty())
    return;
  for (FPExtInst *Promotion : snapshot<FPExtInst>(Entry)) {
    for (User *U : Promotion->users()) {
      CallChain Where = CallChain::of(*cast<Instruction>(U));
      SourceFrame At = Where.userFrame();
      if (any_of(Unit.DoubleLiterals, [&](const SourceFrame &Literal) {
            return Literal.Line == At.Line &&
                   sys::path::filename(Literal.File) == sys::path::filename(At.File);
          }))
        warnAt(*cast<Instruction>(U),
               "an unsuffixed literal makes this float arithmetic double, which is slow or "
               "missing on many devices; add the suffix 'f', or cast to double if that is meant");
    }
  }
}

/// From Clang's output to one optimized function of scalars that calls only builtins.
Error Pipeline::simplify(Function &Entry, Kernel &Description, bool FastMath) {
  TRY(inlineEverything(Entry));
  TRY(keepArrayLoops(Entry, Calls, Passes));
  warnOfDoubleLiterals(Entry);
  warnOfNarrowedIntegers(Entry);
  lowerIds(Entry, Description);
  // Decided before optimizing, so that the launches that are allowed do not depend on -O.
  Description.Cooperates = cooperates(Entry);
  sizeArrays(Entry, Description);
  markFaults(Entry);
  // Before the optimizer can mix the promotion of a float into other arithmetic.
  TRY(lowerPrints(Entry, Description));
  if (FastMath)
    allowFastMath(Entry);
  Passes.run(Options.Optimize ? List::Full : List::CleanUp, Entry);
  removeHints(Entry);
  TRY(scalarize(Entry));
  if (Options.Contract || FastMath)
    contractArithmetic(Entry);
  if (Options.NarrowDoubles)
    TRY(narrowDoubles(Entry, Library));

  // After optimizing, which knows what the math functions mean.
  callMathLibrary(Entry, Library, FastMath);
  if (Options.Optimize)
    shareRareBranches(Entry, Library);
  TRY(Library.link(*Unit.IR));
  TRY(Calls.flatten(Entry));
  TRY(checkSupported(Entry));
  expandCopies(Entry);
  Passes.run(Options.Optimize ? List::Short : List::CleanUp, Entry);
  removeHints(Entry);
  // Again, for the pairs that the library's functions return.
  TRY(scalarize(Entry));
  return verifyWellFormed(Entry, "optimization");
}

/// Returns whether the kernel uses alias ids.
Expected<bool> Pipeline::lowerMemory(Function &Entry, Kernel &Description) {
  // Decided once, since the passes below add branches that would change the answer.
  bool GoesOnAfterFaults = Options.CheckBounds ? waitsForOthers(Entry) : goesOnAfterFaults(Entry);
  bool UsesAliasIds = false;
  noticeMisalignment(Entry, Description);
  TRY(lowerPointers(Entry, Description, Options.CheckBounds).moveInto(UsesAliasIds));
  if (GoesOnAfterFaults)
    boundLoops(Entry);
  if (Options.CheckBounds || GoesOnAfterFaults) {
    guardAccesses(Entry, Description, Options.CheckBounds, UsesAliasIds);
    // Drops the checks that cannot fail.
    Passes.run(List::CleanUpAddresses, Entry);
  }
  lowerFaults(Entry, Description, GoesOnAfterFaults);
  lowerIds(Entry, Description);
  Passes.run(List::CleanUpAddresses, Entry);
  if (!Description.Cooperates && Description.Is == Kernel::Kind::Invocation)
    guardRange(Entry, Description);
  runLowered(Entry);
  TRY(verifyWellFormed(Entry, "lowering pointers"));
  return UsesAliasIds;
}

void Pipeline::runLowered(Function &Entry) {
  Passes.run(List::Lowered, Entry);
  removeUndefinedAccesses(Entry);
}

Error Pipeline::legalize(Lowered &Copy, const Kernel &Description) {
  Function &Entry = *Copy.Entry;
  chooseMatrixScope(Entry, Copy.Native);
  if (Copy.Plan.HasSubgroupTrees)
    append_range(Copy.Form.Features, std::array{"computeFullSubgroups", "subgroupSizeControl"});
  else if (Description.Is == Kernel::Kind::Array)
    useSubgroupsOfOne(Entry);
  lowerVolatile(Entry);
  lowerAtomics(Entry, Copy.Native);
  TRY(requireWideIntegers(Entry, Options, Copy.Native));
  expandBuiltins(Entry, Copy.Native);
  splitAccesses(Entry, Copy.Native);
  mergeAccesses(Entry);
  TRY(typeArrays(Entry, Copy.Native));
  if (Copy.Form.For != Target::OpenCL)
    hideByteSwaps(Entry);
  TRY(expandWideOperations(Entry, Copy.Native));
  if (Copy.Form.For != Target::OpenCL)
    avoidDoubleRounding(Entry);
  // After the divisions, which count bits.
  TRY(expandIntrinsics(Entry));
  // Before the integers, so that no switch has an odd width.
  Passes.run(List::Reducible, Entry);
  legalizeIntegers(Entry, Copy.Native);
  if (Options.Optimize)
    groupInvariantTerms(Entry);
  runLowered(Entry);
  if (Copy.Form.For != Target::OpenCL) {
    separateCarries(Entry);
    hideLowBits(Entry);
    hideNarrowValues(Entry);
    hideSignedShifts(Entry);
    hideWideChoices(Entry);
    // After the others, whose zeros keep an index from becoming a constant.
    TRY(hidePrivateIndices(Entry));
    hideSignalingNans(Entry);
    hideUnitChoices(Entry);
    // Before coarsening, which adds a loop.
    if (Options.Optimize && Description.Is == Kernel::Kind::Invocation)
      specializeOffsets(Entry);
    // After the accesses are merged, which those of other copies would come between.
    if (!Description.Cooperates && Description.Is == Kernel::Kind::Invocation)
      coarsen(Entry, Options.Coarsening, Copy.Form);
    // After coarsening, which shares the loads that do not depend on the id.
    hideUniformAddresses(Entry, Description);
  }
  // Last but one, so that only the values that are still used take room.
  assignParameters(Entry, Description, Copy.Form);
  indexAccesses(Entry);
  TRY(verifyLowered(Entry));
  if (Copy.Form.For == Target::OpenCL)
    return Error::success();
  TRY(structurize(Entry));
  touchBuffersFirst(Entry);
  widenBoolPhis(Entry);
  return verifyWellFormed(Entry, "structurizing");
}

/// Adds a step to Description, and each lowering of it to Copies.
Error Pipeline::lowerStep(Function &Entry, Kernel &Description, bool FastMath,
                          std::vector<Lowered> &Copies) {
  TRY(simplify(Entry, Description, FastMath));
  bool UsesAliasIds = false;
  TRY(lowerMemory(Entry, Description).moveInto(UsesAliasIds));
  Description.Steps.push_back({std::nullopt, writtenArguments(Entry, Description), {}});
  std::string Constants = placeConstants(Entry);

  std::vector<VariantPlan> Plans = planVariants(Entry, Description, Options);
  for (const VariantPlan &Plan : Plans) {
    ValueToValueMapTy Mapping;
    Copies.push_back({&Plan == &Plans.back() ? &Entry : CloneFunction(&Entry, Mapping), Plan.Native,
                      describeLaunch(Description, Plan.Targets.front()), Plan,
                      Description.Steps.size() - 1, Constants, UsesAliasIds});
    Lowered &Copy = Copies.back();
    TRY(legalize(Copy, Description));
    bool UsesServiceBuffer = !serviceBuffer(*Copy.Entry)->use_empty();
    if (!UsesServiceBuffer)
      Copy.Constants.clear();
    if (UsesServiceBuffer || Copy.Form.SpillBytes)
      Description.ServiceBuffer = Description.ServiceBuffer.value_or(firstFreeBinding(Description));
  }
  return Error::success();
}

Error Pipeline::lowerArraySteps(Function &Entry, Kernel &Description, bool FastMath,
                                std::vector<ArrayStep> &Steps, std::vector<Lowered> &Copies) {
  TRY(inlineEverything(Entry));
  TRY(scheduleArrays(Entry, Description, Calls, Passes).moveInto(Steps));
  if (std::optional<ScratchBuffer> Scratch = std::exchange(Description.Scratch, std::nullopt))
    Description.Scratch = {Scratch->Bytes, firstFreeBinding(Description)};
  if (Job.Explain)
    outs() << Description.Name << ":\n";
  for (auto [Index, Step] : enumerate(Steps)) {
    if (Job.Explain)
      outs() << "  step " << Index + 1 << ", " << Step.Explanation << '\n';
    size_t First = Copies.size();
    TRY(lowerStep(*Step.Entry, Description, FastMath, Copies));
    Description.Steps.back().When = Step.When;
    for (Lowered &Copy : drop_begin(Copies, First)) {
      Expression One = Expression::constant(1);
      Copy.Form.EntryPoint += "_step" + std::to_string(Index + 1);
      Copy.Form.WorkgroupSize = {Step.WorkgroupSize, One, One};
      Copy.Form.Groups = {Step.Groups[0], Step.Groups[1], One};
    }
  }
  // That asks something of a launch's range, and an array kernel has none.
  Description.Cooperates = false;
  return Error::success();
}

Error Pipeline::compile(const SourceKernel &Source, Bundle &Into) {
  Kernel Description = Source.Description;
  Description.NarrowIntegers = Options.NarrowIntegers;
  bool FastMath = Options.FastMath || Source.FastMath;
  Function &Entry = *buildEntry(*Source.Body, Description);
  std::vector<ArrayStep> Steps;
  std::vector<Lowered> Copies;
  auto EraseFunctions = make_scope_exit([&] {
    SmallPtrSet<Function *, 8> Made{&Entry};
    for (const ArrayStep &Step : Steps)
      Made.insert(Step.Entry);
    for (const Lowered &Copy : Copies)
      Made.insert(Copy.Entry);
    for (Function *Each : Made)
      Each->eraseFromParent();
  });
  TRY(Description.Is == Kernel::Kind::Array
          ? lowerArraySteps(Entry, Description, FastMath, Steps, Copies)
          : lowerStep(Entry, Description, FastMath, Copies));

  // Only now is it known whether any variant needs the service buffer: a fault or a printf may
  // have been listed and then found to be dead.
  if (!Description.ServiceBuffer) {
    Description.Faults.clear();
    Description.Prints.clear();
  }
  for (Lowered &Copy : Copies) {
    if (!Copy.Constants.empty())
      Copy.Form.Constants = Into.add(Copy.Form.EntryPoint + ".constants", Copy.Constants);
    for (Target For : Copy.Plan.Targets) {
      Copy.Form.For = For;
      TRY(emitVariants(*Copy.Entry,
                       {Description, Copy.Form, Options.DebugInfo, !FastMath, Copy.UsesAliasIds},
                       Copy.Plan, Job, Into, Description.Steps[Copy.StepIndex]));
    }
  }
  Into.Contents.Kernels.push_back(std::move(Description));
  return Error::success();
}

} // namespace vkkc
