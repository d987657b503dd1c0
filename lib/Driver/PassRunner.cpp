// The `vkkc-opt` command. Each external function is a kernel's entry. A parameter without a
// "vkk.role" attribute stands for an argument: a pointer to 4-byte elements, or a 4-byte value.

#include "vkkc/Driver/PassRunner.h"

#include "Output/Files.h"
#include "Passes.h"
#include "Resources.h"
#include "vkkc/Driver/Reporter.h"
#include "vkkc/IR/Entry.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Verifier.h"
#include "vkkc/Transforms/Arrays.h"
#include "vkkc/Transforms/DeviceLibrary.h"
#include "vkkc/Transforms/Inliner.h"

#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>

using namespace llvm;

namespace vkkc {
namespace {

Kernel describeEntry(Function &Entry) {
  Kernel Description;
  Description.Name = Entry.getName();
  for (llvm::Argument &Parameter : Entry.args()) {
    if (roleOf(&Parameter).value_or(BufferRole::Argument) != BufferRole::Argument)
      continue;
    setArgument(Parameter, Description.Arguments.size());
    Argument &Described = Description.Arguments.emplace_back();
    Described.Name = Parameter.getName();
    Described.Is =
        Parameter.getType()->isPointerTy() ? Argument::Kind::Pointer : Argument::Kind::Value;
  }
  return Description;
}

/// What IR does not show of an array kernel, as comments.
Error printSchedule(const PassContext &Context) {
  for (const Precondition &Each : Context.Description.Preconditions)
    outs() << "; " << Context.Description.Name << " requires " << printExpression(Each.Holds)
           << '\n';
  for (const ArrayStep &Step : Context.Steps) {
    for (const ArrayForm &Each : Step.Forms)
      TRY(verifyForm(*Each.Entry, IRForm::WellFormed, "schedule-arrays"));
    outs() << "; " << (Step.Forms.empty() ? "host" : Step.Forms.back().Entry->getName()) << ": "
           << Step.Explanation << "\n;   when " << printExpression(Step.Outline.When.value_or(1))
           << '\n';
  }
  return Error::success();
}

struct Request {
  ArrayRef<std::string> Names;
  CompileOptions Options;
  NativeSupport Native;
  IRForm Leaves;
};

Error runPasses(Module &M, const Request &Asked, const DeviceLibrary &Library) {
  for (const std::string &Name : Asked.Names)
    if (!findPass(Name))
      return createStringError("there is no pass '" + Name + "'; vkkc --list-passes names them");
  Optimizer Passes;
  Inliner Calls(Passes);
  std::vector<Function *> Entries;
  for (Function &F : M)
    if (!F.isDeclaration() && F.hasExternalLinkage())
      Entries.push_back(&F);
  describeBuiltins(M);
  describeArrayBuiltins(M);
  for (Function *Entry : Entries) {
    Kernel Description = describeEntry(*Entry);
    PassContext Context{M, Asked.Options, Library, Passes, Calls, {}, Description};
    Context.Entry = Entry;
    Context.Plan = {.Targets = {}, .Native = Asked.Native, .Workarounds = allWorkarounds()};
    for (const std::string &Name : Asked.Names) {
      TRY(runPass(*findPass(Name), Context));
      TRY(verifyForm(*Context.Entry, IRForm::WellFormed, Name));
    }
    TRY(verifyForm(*Context.Entry, Asked.Leaves, "the passes"));
    TRY(printSchedule(Context));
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
  cl::opt<bool> Checks("check", cl::desc("As vkkc's --check=bounds,divide"), cl::cat(Own));
  cl::opt<IRForm> Leaves(
      "expect", cl::desc("The form that the passes must leave"), cl::init(IRForm::WellFormed),
      cl::values(clEnumValN(IRForm::Flat, "flat", "It calls only builtins"),
                 clEnumValN(IRForm::Rooted, "rooted", "Each access names one root"),
                 clEnumValN(IRForm::Lowered, "lowered", "It can be printed")),
      cl::cat(Own));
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
  Request Asked{Names, {}, {}, Leaves};
  Asked.Options.CheckBounds = Asked.Options.CheckDivide = Checks;
  if (IsNative)
    Asked.Native = {.Int64 = true,
                    .Storage8 = true,
                    .Storage16 = true,
                    .FloatAtomicAdd = true,
                    .FloatAtomicMinMax = true,
                    .DotProduct = true};
  Expected<DeviceLibrary> Library =
      DeviceLibrary::open(Resources(Arguments[0]).deviceLibrary(), Context);
  if (Messages.report(Library.takeError()) || Messages.report(runPasses(*M, Asked, *Library)))
    return 1;
  printWithHostValues(outs(), *M);
  return Messages.report(finishStandardOutput()) ? 1 : 0;
}

} // namespace vkkc
