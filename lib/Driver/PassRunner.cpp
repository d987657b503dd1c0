// A function that is external is a kernel's entry: its last parameter is the service buffer, and
// the others stand for pointer arguments of 4-byte elements.

#include "vkkc/Driver/PassRunner.h"

#include "Output/Files.h"
#include "Passes.h"
#include "Resources.h"
#include "vkkc/Driver/Reporter.h"
#include "vkkc/IR/Waiting.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>

using namespace llvm;

namespace vkkc {
namespace {

struct Subject {
  Function *Entry;
  const DeviceLibrary &Library;
  NativeSupport Native;
  Kernel Description;
  Variant Form;
};

using Pass = std::function<Error(Subject &)>;

/// Takes a pass that cannot fail as well as one that can.
template <class Body> Pass pass(Body Run) {
  return [Run](Subject &On) -> Error {
    if constexpr (std::is_same_v<decltype(Run(*On.Entry, On)), Error>) {
      return Run(*On.Entry, On);
    } else {
      Run(*On.Entry, On);
      return Error::success();
    }
  };
}

Pass list(Optimizer::List Which) {
  return pass([Which](Function &F, Subject &) { Optimizer().run(Which, F); });
}

Error inlineCalls(Function &F, Subject & /*On*/) {
  Optimizer Passes;
  return Inliner(Passes).flatten(F);
}

/// The function is a kernel's body, whose parameters are pointers and 4-byte values.
void buildEntryFor(Function &Body, Subject &On) {
  On.Description.Arguments.clear();
  for (const llvm::Argument &Parameter : Body.args()) {
    Argument &Described = On.Description.Arguments.emplace_back();
    Described.Name = Parameter.getName();
    Described.Is =
        Parameter.getType()->isPointerTy() ? Argument::Kind::Pointer : Argument::Kind::Value;
  }
  On.Entry = buildEntry(Body, On.Description);
}

/// The last parameter but one is the scratch buffer. The schedule is printed as comments.
Error scheduleArraysOf(Function &Entry, Subject &On) {
  if (On.Description.Arguments.empty())
    return createStringError("an array kernel ends with a scratch and a service parameter");
  On.Description.Arguments.pop_back();
  Optimizer Passes;
  Inliner Calls(Passes);
  std::vector<ArrayStep> Steps;
  TRY(scheduleArrays(Entry, On.Description, Calls, Passes).moveInto(Steps));
  for (const Precondition &Each : On.Description.Preconditions)
    outs() << "; " << Entry.getName() << " requires " << printExpression(Each.Holds) << '\n';
  for (const ArrayStep &Step : Steps) {
    TRY(verifyWellFormed(*Step.Entry, "schedule-arrays"));
    outs() << "; " << Step.Entry->getName() << ": " << Step.Explanation << "\n;   when "
           << printExpression(Step.When.value_or(Expression::constant(1))) << '\n';
  }
  return Error::success();
}

std::map<std::string, Pass, std::less<>> passesByName() {
  using F = Function &;
  using S = Subject &;
  return {
      {"assign-parameters",
       pass([](F Entry, S On) { assignParameters(Entry, On.Description, On.Form); })},
      {"avoid-double-rounding", pass([](F Entry, S) { avoidDoubleRounding(Entry); })},
      {"bound-loops", pass([](F Entry, S) { boundLoops(Entry); })},
      {"build-entry", pass(buildEntryFor)},
      {"call-math-library", pass([](F Entry, S On) { callMathLibrary(Entry, On.Library, false); })},
      {"check-array-indices", pass([](F Entry, S) { checkArrayIndices(Entry); })},
      {"check-divisions", pass([](F Entry, S) { guardDivisions(Entry, true); })},
      {"check-supported", pass([](F Entry, S) { return checkSupported(Entry); })},
      {"choose-matrix-scope", pass([](F Entry, S On) { chooseMatrixScope(Entry, On.Native); })},
      {"clean-up", list(Optimizer::List::CleanUp)},
      {"coarsen", pass([](F Entry, S On) { coarsen(Entry, std::nullopt, On.Form); })},
      {"contract-arithmetic", pass([](F Entry, S) { contractArithmetic(Entry); })},
      {"expand-builtins", pass([](F Entry, S On) { expandBuiltins(Entry, On.Native); })},
      {"expand-copies", pass([](F Entry, S) { expandCopies(Entry); })},
      {"expand-intrinsics", pass([](F Entry, S) { return expandIntrinsics(Entry); })},
      {"expand-wide-operations",
       pass([](F Entry, S On) { return expandWideOperations(Entry, On.Native); })},
      {"fast-math", pass([](F Entry, S) { allowFastMath(Entry); })},
      {"group-invariant-terms", pass([](F Entry, S) { groupInvariantTerms(Entry); })},
      {"guard-accesses",
       pass([](F Entry, S On) { guardAccesses(Entry, On.Description, true, false); })},
      {"guard-divisions", pass([](F Entry, S) { guardDivisions(Entry, false); })},
      {"guard-range", pass([](F Entry, S On) { guardRange(Entry, On.Description); })},
      {"hide-byte-swaps", pass([](F Entry, S) { hideByteSwaps(Entry); })},
      {"hide-low-bits", pass([](F Entry, S) { hideLowBits(Entry); })},
      {"hide-narrow-values", pass([](F Entry, S) { hideNarrowValues(Entry); })},
      {"hide-private-indices", pass([](F Entry, S) { return hidePrivateIndices(Entry); })},
      {"hide-signaling-nans", pass([](F Entry, S) { hideSignalingNans(Entry); })},
      {"hide-signed-shifts", pass([](F Entry, S) { hideSignedShifts(Entry); })},
      {"hide-uniform-addresses",
       pass([](F Entry, S On) { hideUniformAddresses(Entry, On.Description); })},
      {"hide-unit-choices", pass([](F Entry, S) { hideUnitChoices(Entry); })},
      {"hide-wide-choices", pass([](F Entry, S) { hideWideChoices(Entry); })},
      {"index-accesses", pass([](F Entry, S) { indexAccesses(Entry); })},
      {"inline", pass(inlineCalls)},
      {"keep-array-loops", pass([](F Entry, S) {
         Optimizer Passes;
         Inliner Calls(Passes);
         return keepArrayLoops(Entry, Calls, Passes);
       })},
      {"legalize-integers", pass([](F Entry, S On) { legalizeIntegers(Entry, On.Native); })},
      {"lower-atomics", pass([](F Entry, S On) { lowerAtomics(Entry, On.Native); })},
      {"lower-faults",
       pass([](F Entry, S On) { lowerFaults(Entry, On.Description, waitsForOthers(Entry)); })},
      {"lower-ids", pass([](F Entry, S On) { lowerIds(Entry, On.Description); })},
      {"lower-pointers",
       pass([](F Entry, S On) { return lowerPointers(Entry, On.Description, false).takeError(); })},
      {"lower-prints", pass([](F Entry, S On) { return lowerPrints(Entry, On.Description); })},
      {"lower-volatile", pass([](F Entry, S) { lowerVolatile(Entry); })},
      {"make-reducible", list(Optimizer::List::Reducible)},
      {"mark-faults", pass([](F Entry, S) { markFaults(Entry); })},
      {"merge-accesses", pass([](F Entry, S) { mergeAccesses(Entry); })},
      {"narrow-doubles", pass([](F Entry, S On) { return narrowDoubles(Entry, On.Library); })},
      {"narrow-integers", pass([](F Entry, S) { narrowIntegers(Entry); })},
      {"notice-misalignment",
       pass([](F Entry, S On) { noticeMisalignment(Entry, On.Description); })},
      {"number-shared-arrays", pass([](F Entry, S) { numberSharedArrays(*Entry.getParent()); })},
      {"optimize", list(Optimizer::List::Full)},
      {"place-constants", pass([](F Entry, S) { placeConstants(Entry); })},
      {"remove-hints", pass([](F Entry, S) { removeHints(Entry); })},
      {"resolve-indirect-calls", pass([](F Entry, S) {
         Optimizer Passes;
         Inliner Calls(Passes);
         return resolveIndirectCalls(Entry, Calls).takeError();
       })},
      {"resume-after-aborts", pass([](F Entry, S) { resumeAfterAborts(*Entry.getParent()); })},
      {"scalarize", pass([](F Entry, S) { return scalarize(Entry); })},
      {"schedule-arrays", pass(scheduleArraysOf)},
      {"separate-carries", pass([](F Entry, S) { separateCarries(Entry); })},
      {"share-rare-branches", pass([](F Entry, S On) { shareRareBranches(Entry, On.Library); })},
      {"simplify-lowered", list(Optimizer::List::Lowered)},
      {"size-arrays", pass([](F Entry, S On) { sizeArrays(Entry, On.Description); })},
      {"specialize-offsets", pass([](F Entry, S) { specializeOffsets(Entry); })},
      {"split-accesses", pass([](F Entry, S On) { splitAccesses(Entry, On.Native); })},
      {"split-coroutines", pass([](F Entry, S) { splitCoroutines(*Entry.getParent()); })},
      {"structurize", pass([](F Entry, S) { return structurize(Entry); })},
      {"touch-buffers-first", pass([](F Entry, S) { touchBuffersFirst(Entry); })},
      {"type-arrays", pass([](F Entry, S On) { return typeArrays(Entry, On.Native); })},
      {"verify", pass([](F Entry, S) { return verifyLowered(Entry); })},
      {"warn-of-lost-lanes", pass([](F Entry, S) { warnOfLostLanes(*Entry.getParent()); })},
      {"widen-bool-phis", pass([](F Entry, S) { widenBoolPhis(Entry); })},
  };
}

Kernel describeEntry(const Function &Entry) {
  Kernel Description;
  Description.Name = Entry.getName();
  for (unsigned Index = 0; Index + 1 < Entry.arg_size(); ++Index) {
    Argument &Buffer = Description.Arguments.emplace_back();
    Buffer.Name = Entry.getArg(Index)->getName();
    Buffer.Is = Argument::Kind::Pointer;
  }
  return Description;
}

Error runPasses(Module &M, ArrayRef<std::string> Names, const NativeSupport &Native,
                const DeviceLibrary &Library) {
  auto Known = passesByName();
  for (const std::string &Name : Names)
    if (!Known.contains(Name))
      return createStringError("unknown pass '" + Name + "'; the passes are " +
                               join(make_first_range(Known), ", "));
  describeBuiltins(M);
  describeArrayBuiltins(M);
  std::vector<Subject> Subjects;
  for (Function &F : M)
    if (!F.isDeclaration() && F.hasExternalLinkage())
      Subjects.push_back({&F, Library, Native, describeEntry(F), {}});
  for (Subject &On : Subjects) {
    for (const std::string &Name : Names) {
      TRY(Known[Name](On));
      TRY(verifyWellFormed(*On.Entry, Name));
    }
  }
  return Error::success();
}

} // namespace

int runPassCommandLine(int Count, char **Arguments) {
  InitLLVM StackTraces(Count, Arguments);
  cl::OptionCategory Own("vkkc-opt options");
  cl::opt<std::string> Input(cl::Positional, cl::desc("FILE.ll"), cl::init("-"), cl::cat(Own));
  cl::list<std::string> Names("passes", cl::CommaSeparated, cl::desc("The passes to run, in order"),
                              cl::cat(Own));
  cl::opt<bool> IsNative("native", cl::desc("Use every optional device feature"), cl::cat(Own));
  cl::HideUnrelatedOptions(Own);
  if (!cl::ParseCommandLineOptions(Count, Arguments, "Runs vkkc's passes on LLVM IR.\n", &errs()))
    return 2;

  LLVMContext Context;
  Reporter Messages(Context, false, false);
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Input, Problem, Context);
  if (!M) {
    Problem.print("vkkc-opt", errs());
    return 1;
  }
  if (M->getDataLayoutStr().empty())
    M->setDataLayout("e-i64:64-n32");
  NativeSupport Native =
      IsNative ? NativeSupport{true, true, true, true, true, true} : NativeSupport();
  Expected<DeviceLibrary> Library =
      DeviceLibrary::open(Resources(Arguments[0]).deviceLibrary(), Context);
  if (Messages.report(Library.takeError()) ||
      Messages.report(runPasses(*M, Names, Native, *Library)))
    return 1;
  outs() << *M;
  return Messages.report(finishStandardOutput()) ? 1 : 0;
}

} // namespace vkkc
