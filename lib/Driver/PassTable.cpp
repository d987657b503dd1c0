// Every pass, in the order in which it runs, with the reason where the order matters.

#include "Passes.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/SPIRV/Structurize.h"
#include "vkkc/Transforms/Arrays.h"
#include "vkkc/Transforms/Calls.h"
#include "vkkc/Transforms/DeviceLibrary.h"
#include "vkkc/Transforms/Globals.h"
#include "vkkc/Transforms/Inliner.h"
#include "vkkc/Transforms/Legalize.h"
#include "vkkc/Transforms/Memory.h"
#include "vkkc/Transforms/Prepare.h"
#include "vkkc/Transforms/Resources.h"
#include "vkkc/Transforms/Simplify.h"
#include "vkkc/Transforms/SwitchHiddenZeros.h"
#include "vkkc/Transforms/Tune.h"
#include "vkkc/Transforms/Warps.h"
#include "vkkc/Transforms/Workarounds.h"

using namespace llvm;

namespace vkkc {
namespace {

using List = Optimizer::List;

// A pass takes a module or a function, and the context if it needs that. It may return an Error.

template <auto Body, class Unit> Error runOn(Unit &Subject, PassContext &Context) {
  auto Call = [&] {
    if constexpr (std::is_invocable_v<decltype(Body), Unit &>)
      return Body(Subject);
    else
      return Body(Subject, Context);
  };
  if constexpr (std::is_void_v<decltype(Call())>) {
    Call();
    return Error::success();
  } else {
    return Call();
  }
}

template <auto Body> Error run(PassContext &Context) {
  if constexpr (std::is_same_v<typename function_traits<decltype(Body)>::template arg_t<0>,
                               Module &>) {
    return runOn<Body>(Context.M, Context);
  } else {
    if (Context.Entry)
      return runOn<Body>(*Context.Entry, Context);
    for (Function &F : Context.M)
      if (!F.isDeclaration())
        TRY(runOn<Body>(F, Context));
    return Error::success();
  }
}

// The passes that only call on a part of the context.

Error linkLibrary(Module &M, const PassContext &Context) { return Context.Library.link(M); }

void describeDeclarations(Module &M, const PassContext &Context) {
  describeBuiltins(M);
  describeArrayBuiltins(M);
  describeMathFunctions(M, Context.Library);
}

Error inlineCalls(Function &Entry, const PassContext &Context) {
  return Context.Calls.flatten(Entry);
}

template <List Which> void llvmPasses(Function &Entry, const PassContext &Context) {
  Context.Passes.run(Which, Entry);
}

void simplifyLowered(Function &Entry, const PassContext &Context) {
  Context.Passes.run(List::Lowered, Entry);
  removeUndefinedAccesses(Entry);
}

Error structurizeVariant(Function &Entry, const PassContext &Context) {
  return structurize(Entry, Context.Plan);
}

// When a pass applies.

using Condition = bool (*)(const PassContext &);

bool always(const PassContext &) { return true; }
template <bool CompileOptions::*Flag> bool option(const PassContext &C) { return C.Options.*Flag; }
bool optimizes(const PassContext &C) { return C.Options.Optimize; }
bool lacksOptimize(const PassContext &C) { return !isEnabled(*findPass("optimize"), C); }
bool lacksOptimizeAgain(const PassContext &C) { return !isEnabled(*findPass("optimize-again"), C); }
bool usesFastMath(const PassContext &C) { return C.FastMath; }
bool contracts(const PassContext &C) { return C.Options.Contract || C.FastMath; }
bool continuesAfterFaults(const PassContext &C) { return C.GoesOnAfterFaults; }
bool guardsAccesses(const PassContext &C) { return C.Options.CheckBounds || C.GoesOnAfterFaults; }
bool lacksBoundsChecks(const PassContext &C) { return !C.Options.CheckBounds; }
bool isArrayStep(const PassContext &C) { return C.Description.Is == Kernel::Kind::Array; }
bool optimizesOwnIndices(const PassContext &C) { return optimizes(C) && !isArrayStep(C); }
bool optimizesPhysical(const PassContext &C) {
  return optimizes(C) && C.Options.PhysicalAddressing;
}
bool optimizesAddresses(const PassContext &C) {
  return optimizesPhysical(C) && !isArrayStep(C) && !guardsAccesses(C);
}
bool optimizesInt64(const PassContext &C) { return optimizes(C) && C.Plan.Native.Int64; }
bool takesAnyRange(const PassContext &C) { return !isArrayStep(C) && !C.Description.Cooperates; }
bool isForVulkan(const PassContext &C) { return C.Form.For != Target::OpenCL; }
bool isOnlyForVulkan(const PassContext &C) {
  return !is_contained(C.Options.Targets, Target::OpenCL);
}
bool lacksSubgroupTrees(const PassContext &C) { return isArrayStep(C) && !C.Plan.HasSubgroupTrees; }
bool hasWarps(const PassContext &C) { return C.Promises.WarpSize != 0; }
bool leavesBarriers(const PassContext &C) { return C.Promises.ReturnsLeaveBarriers; }
bool dividesSubgroups(const PassContext &C) { return C.Plan.Native.Warps; }
bool emulatesWarps(const PassContext &C) { return hasWarps(C) && !dividesSubgroups(C); }
bool coarsens(const PassContext &C) {
  return isForVulkan(C) && !isArrayStep(C) && !C.Cooperates && !C.Plan.Native.JointCounting &&
         !C.Plan.HasArraysInScratch;
}
bool hasArraysInScratch(const PassContext &C) { return C.Plan.HasArraysInScratch; }
bool specializes(const PassContext &C) { return optimizes(C) && isForVulkan(C); }
bool tunesOwnIndices(const PassContext &C) { return optimizesOwnIndices(C) && isForVulkan(C); }

// The kinds of row.

template <auto Body> Pass required(Stage In, StringRef Name, Condition Applies = always) {
  return {In, Name, run<Body>, Applies};
}

template <auto Body> Pass optional(Stage In, StringRef Name, Condition Applies = always) {
  return {In, Name, run<Body>, Applies, true};
}

template <auto Body> Pass workaround(Stage In, Workaround Which, Condition Applies = always) {
  return {In, workaroundName(Which), run<Body>, Applies, true, {Which}};
}

} // namespace

ArrayRef<Pass> passTable() {
  static const Pass Table[] = {
      // The C functions are ordinary code, and go through what follows.
      required<linkLibrary>(Stage::Prepare, "link-library"),
      required<describeDeclarations>(Stage::Prepare, "describe-builtins"),
      required<assumeImages>(Stage::Prepare, "assume-images", isOnlyForVulkan),
      optional<warnOfLostLanes>(Stage::Prepare, "warn-of-lost-lanes"),
      required<numberSharedArrays>(Stage::Prepare, "number-shared-arrays"),
      // Before the aborts, which it adds to.
      required<lowerThrows>(Stage::Prepare, "lower-throws"),
      required<dropTypeInformation>(Stage::Prepare, "drop-type-information"),
      required<noteVirtualCalls>(Stage::Prepare, "note-virtual-calls"),
      required<expandVariadics>(Stage::Prepare, "expand-variadics"),
      required<resumeAfterAborts>(Stage::Prepare, "resume-after-aborts"),
      // Before the guards, which must see the divisor that is really used.
      required<narrowIntegers>(Stage::Prepare, "narrow-integers",
                               option<&CompileOptions::NarrowIntegers>),
      required<guardDivisions>(Stage::Prepare, "guard-divisions"),
      required<checkArrayIndices>(Stage::Prepare, "check-array-indices",
                                  option<&CompileOptions::CheckBounds>),
      optional<forgetPadding>(Stage::Prepare, "forget-padding"),
      // Last, since it copies code, and with it the calls that stand for shared arrays.
      required<splitCoroutines>(Stage::Prepare, "split-coroutines"),

      optional<warnOfCatches>(Stage::Entry, "warn-of-catches"),
      required<evaluateGlobals>(Stage::Entry, "evaluate-globals"),
      required<buildEntry>(Stage::Entry, "build-entry"),

      optional<shareSmallFunctions>(Stage::Inline, "share-small-functions"),
      required<inlineWhatPays>(Stage::Inline, "inline"),
      required<resolveIndirectCalls>(Stage::Inline, "resolve-indirect-calls"),
      optional<favorSize>(Stage::Inline, "favor-size"),
      required<mergeCalls>(Stage::Inline, "merge-calls"),
      required<checkUnrolling>(Stage::Inline, "check-unrolling"),
      // Only now are all their uses in the entry function.
      required<bindGlobals>(Stage::Inline, "bind-globals"),
      required<bindPrivateGlobals>(Stage::Inline, "bind-private-globals"),
      // Before the optimizer, which would delete a store to a constant.
      required<thawGlobals>(Stage::Inline, "thaw-globals"),

      required<simplifyStatements>(Stage::Arrays, "simplify-statements"),
      required<placeChecks>(Stage::Arrays, "place-checks"),
      // After the loops have their exits, which may add phis.
      required<splitPointers>(Stage::Arrays, "split-pointers"),
      required<scheduleArrays>(Stage::Arrays, "schedule-arrays"),

      required<keepArrayLoops>(Stage::Simplify, "keep-array-loops"),
      optional<warnOfDoubleLiterals>(Stage::Simplify, "warn-of-double-literals"),
      optional<warnOfNarrowedIntegers>(Stage::Simplify, "warn-of-narrowed-integers"),
      required<lowerIds>(Stage::Simplify, "lower-ids"),
      // Before optimizing, so that the launches that are allowed do not depend on -O.
      required<findCooperation>(Stage::Simplify, "find-cooperation"),
      required<sizeArrays>(Stage::Simplify, "size-arrays"),
      required<markFaults>(Stage::Simplify, "mark-faults"),
      // Before the optimizer can mix the promotion of a float into other arithmetic.
      required<lowerPrints>(Stage::Simplify, "lower-prints"),
      optional<allowFastMath>(Stage::Simplify, "fast-math", usesFastMath),
      optional<llvmPasses<List::Full>>(Stage::Simplify, "optimize", optimizes),
      required<llvmPasses<List::CleanUp>>(Stage::Simplify, "clean-up", lacksOptimize),
      required<removeHints>(Stage::Simplify, "remove-hints"),
      // Once an object's handle leads straight to a parameter, and before the optimizer's last run.
      required<bindTextureObjects>(Stage::Simplify, "bind-texture-objects"),
      optional<readValuesInPlace>(Stage::Simplify, "read-values-in-place", optimizes),
      required<scalarize>(Stage::Simplify, "scalarize"),
      optional<contractArithmetic>(Stage::Simplify, "contract-arithmetic", contracts),
      required<narrowDoubles>(Stage::Simplify, "narrow-doubles",
                              option<&CompileOptions::NarrowDoubles>),
      // After optimizing, which knows what the math functions mean.
      required<callMathLibrary>(Stage::Simplify, "call-math-library"),
      optional<shareRareBranches>(Stage::Simplify, "share-rare-branches", optimizes),
      required<linkLibrary>(Stage::Simplify, "link-library"),
      required<inlineCalls>(Stage::Simplify, "inline-library"),
      required<checkSupported>(Stage::Simplify, "check-supported"),
      required<expandCopies>(Stage::Simplify, "expand-copies"),
      // Once a loop's size includes the library's code.
      optional<unrollInPart>(Stage::Simplify, "unroll-in-part", optimizesOwnIndices),
      optional<llvmPasses<List::Short>>(Stage::Simplify, "optimize-again", optimizes),
      required<llvmPasses<List::CleanUp>>(Stage::Simplify, "clean-up", lacksOptimizeAgain),
      required<removeHints>(Stage::Simplify, "remove-hints"),
      // After optimizing, which could merge its branches again.
      required<resolveImages>(Stage::Simplify, "resolve-images"),
      // Again, for the pairs that the library's functions return.
      required<scalarize>(Stage::Simplify, "scalarize"),
      // After optimizing, which removes the stores that never happen.
      required<freezeGlobals>(Stage::Simplify, "freeze-globals"),
      // After optimizing, which hoists the divisors. The scheduler tunes an array step's indices.
      optional<useReciprocals>(Stage::Simplify, "use-reciprocals", optimizesOwnIndices),

      // First, since the passes below add branches that would change the answer.
      required<chooseFaultHandling>(Stage::Memory, "choose-fault-handling"),
      required<noticeMisalignment>(Stage::Memory, "notice-misalignment"),
      // After the misalignments have been noticed, which it would hide.
      optional<walkPointers>(Stage::Memory, "walk-pointers", optimizesAddresses),
      // A bounds check knows only the root, and would let an index stray into the next array.
      optional<joinRoots>(Stage::Memory, "join-roots", lacksBoundsChecks),
      required<lowerPointers>(Stage::Memory, "lower-pointers"),
      required<boundLoops>(Stage::Memory, "bound-loops", continuesAfterFaults),
      required<guardAccesses>(Stage::Memory, "guard-accesses", guardsAccesses),
      // Drops the checks that cannot fail.
      required<llvmPasses<List::CleanUpAddresses>>(Stage::Memory, "clean-up-addresses",
                                                   guardsAccesses),
      required<lowerFaults>(Stage::Memory, "lower-faults"),
      // Again, for the ids in the fault record.
      required<lowerIds>(Stage::Memory, "lower-ids"),
      required<llvmPasses<List::CleanUpAddresses>>(Stage::Memory, "clean-up-addresses"),
      required<guardRange>(Stage::Memory, "guard-range", takesAnyRange),
      required<simplifyLowered>(Stage::Memory, "simplify-lowered"),
      required<placeConstants>(Stage::Memory, "place-constants"),
      required<synchronizeVolatile>(Stage::Memory, "synchronize-volatile", hasWarps),
      // After the faults, which add returns.
      required<keepReturnedAtBarriers>(Stage::Memory, "keep-returned-at-barriers", leavesBarriers),

      required<chooseMatrixScope>(Stage::Legalize, "choose-matrix-scope"),
      required<chooseImageAccess>(Stage::Legalize, "choose-image-access"),
      required<readUniformBuffers>(Stage::Legalize, "read-uniform-buffers", isForVulkan),
      required<useSubgroupsOfOne>(Stage::Legalize, "use-subgroups-of-one", lacksSubgroupTrees),
      required<divideSubgroups>(Stage::Legalize, "divide-subgroups", dividesSubgroups),
      required<emulateWarps>(Stage::Legalize, "emulate-warps", emulatesWarps),
      required<lowerVolatile>(Stage::Legalize, "lower-volatile"),
      required<lowerAtomics>(Stage::Legalize, "lower-atomics"),
      required<requireWideIntegers>(Stage::Legalize, "require-wide-integers"),
      required<expandBuiltins>(Stage::Legalize, "expand-builtins"),
      optional<assumeAlignment>(Stage::Legalize, "assume-alignment"),
      required<splitAccesses>(Stage::Legalize, "split-accesses"),
      optional<mergeAccesses>(Stage::Legalize, "merge-accesses"),
      required<typeArrays>(Stage::Legalize, "type-arrays"),
      // Once each access is of one element, or of a lane of one.
      required<moveArraysToScratch>(Stage::Legalize, "move-arrays-to-scratch", hasArraysInScratch),
      workaround<hideByteSwaps>(Stage::Legalize, Workaround::HideByteSwaps),
      required<expandWideOperations>(Stage::Legalize, "expand-wide-operations"),
      // After the divisions by constants, which become wide products.
      optional<shareProducts>(Stage::Legalize, "share-products", optimizesInt64),
      workaround<avoidDoubleRounding>(Stage::Legalize, Workaround::AvoidDoubleRounding),
      // After the divisions, which count bits.
      required<expandIntrinsics>(Stage::Legalize, "expand-intrinsics"),
      // Before the integers, so that no switch has an odd width.
      required<llvmPasses<List::Reducible>>(Stage::Legalize, "make-reducible"),
      // After the switches have become trees of branches.
      optional<funnelJumps>(Stage::Legalize, "funnel-jumps"),
      required<legalizeIntegers>(Stage::Legalize, "legalize-integers"),
      optional<groupInvariantTerms>(Stage::Legalize, "group-invariant-terms", optimizes),
      required<simplifyLowered>(Stage::Legalize, "simplify-lowered"),
      optional<addressInBytes>(Stage::Legalize, "address-in-bytes", optimizesPhysical),
      workaround<bypassEmptyLoops>(Stage::Legalize, Workaround::BypassEmptyLoops),
      workaround<closeBarrierArms>(Stage::Legalize, Workaround::CloseBarrierArms, isArrayStep),
      workaround<separateCarries>(Stage::Legalize, Workaround::SeparateCarries),
      workaround<hideHalfConversions>(Stage::Legalize, Workaround::HideHalfConversions),
      workaround<hideLowBits>(Stage::Legalize, Workaround::HideLowBits),
      workaround<hideNarrowValues>(Stage::Legalize, Workaround::HideNarrowValues),
      workaround<hideSignedShifts>(Stage::Legalize, Workaround::HideSignedShifts),
      workaround<hideWideChoices>(Stage::Legalize, Workaround::HideWideChoices),
      // After the others, whose zeros keep an index from becoming a constant.
      {Stage::Legalize,
       "hide-private-arrays",
       run<hidePrivateArrays>,
       always,
       true,
       {Workaround::HidePrivateIndices, Workaround::HidePrivateConstants}},
      workaround<hideSignalingNans>(Stage::Legalize, Workaround::HideSignalingNans),
      workaround<hideUnitChoices>(Stage::Legalize, Workaround::HideUnitChoices),
      workaround<hideZeroTests>(Stage::Legalize, Workaround::HideZeroTests),
      // After the accesses are merged, which those of other copies would come between.
      optional<coarsen>(Stage::Legalize, "coarsen", coarsens),
      // After coarsening, which gives a loop more loads, and passes over long kernels.
      optional<overlapLoads>(Stage::Legalize, "overlap-loads", tunesOwnIndices),
      // After the loads are overlapped, which asks whether a loop's bound is known.
      workaround<hideNegatedBounds>(Stage::Legalize, Workaround::HideNegatedBounds),
      // After coarsening, which reads the dispatch's base too.
      optional<specializeOffsets>(Stage::Legalize, "specialize-offsets", tunesOwnIndices),
      optional<specializeSubgroupCount>(Stage::Legalize, "specialize-subgroup-count", specializes),
      // After coarsening, which shares the loads that do not depend on the id.
      workaround<hideUniformAddresses>(Stage::Legalize, Workaround::HideUniformAddresses),
      // After all that hides a value.
      optional<switchHiddenZeros>(Stage::Legalize, "switch-hidden-zeros", isForVulkan),
      // Last but one, so that only the values that are still used take room.
      required<assignParameters>(Stage::Legalize, "assign-parameters"),
      required<indexAccesses>(Stage::Legalize, "index-accesses"),

      required<structurizeVariant>(Stage::Structure, "structurize"),
      workaround<touchBuffersFirst>(Stage::Structure, Workaround::TouchBuffersFirst),
      workaround<widenBoolPhis>(Stage::Structure, Workaround::WidenBoolPhis),
  };
  return Table;
}

} // namespace vkkc
