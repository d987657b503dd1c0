#include "Passes.h"

#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Verifier.h"

using namespace llvm;

namespace vkkc {
namespace {

struct StageInfo {
  Stage Which;
  StringLiteral Name;
  /// What each of its passes must keep.
  IRForm Keeps;
  /// Checked in every compile.
  std::optional<IRForm> Leaves;
};

constexpr StageInfo Stages[] = {
    {Stage::Prepare, "prepare", IRForm::WellFormed, std::nullopt},
    {Stage::Entry, "entry", IRForm::WellFormed, std::nullopt},
    {Stage::Inline, "inline", IRForm::WellFormed, std::nullopt},
    {Stage::Arrays, "arrays", IRForm::WellFormed, std::nullopt},
    {Stage::Simplify, "simplify", IRForm::WellFormed, IRForm::Flat},
    {Stage::Memory, "memory", IRForm::Flat, IRForm::Rooted},
    {Stage::Legalize, "legalize", IRForm::Flat, IRForm::Lowered},
    {Stage::Structure, "structure", IRForm::Rooted, IRForm::Rooted},
};

const StageInfo &infoOf(Stage Which) {
  return *find_if(Stages, [&](const StageInfo &Each) { return Each.Which == Which; });
}

/// The functions that a pass has just worked on or made.
SmallVector<Function *> subjectsOf(const PassContext &Context) {
  SmallVector<Function *> Subjects;
  for (const ArrayStep &Step : Context.Steps)
    for (const ArrayForm &Each : Step.Forms)
      Subjects.push_back(Each.Entry);
  if (Subjects.empty() && Context.Entry)
    Subjects.push_back(Context.Entry);
  if (!Context.Entry)
    for (Function &F : Context.M)
      if (!F.isDeclaration())
        Subjects.push_back(&F);
  return Subjects;
}

} // namespace

const Pass *findPass(StringRef Name) {
  const Pass *Found = find_if(passTable(), [&](const Pass &Each) { return Each.Name == Name; });
  return Found == passTable().end() ? nullptr : Found;
}

StringRef stageName(Stage Which) { return infoOf(Which).Name; }

bool isEnabled(const Pass &Which, const PassContext &Context) {
  auto IsNeeded = [&](Workaround Each) { return Context.Plan.needs(Each); };
  return Which.Applies(Context) && !Context.Options.SkippedPasses.contains(Which.Name) &&
         (Which.Serves.empty() || any_of(Which.Serves, IsNeeded));
}

Error runPass(const Pass &Which, PassContext &Context) {
  TRY(Which.Run(Context));
  if (Context.Options.PrintAfter.contains(Which.Name) ||
      Context.Options.PrintAfter.contains("all")) {
    std::string Listing;
    raw_string_ostream Out(Listing);
    for (Function *Subject : subjectsOf(Context))
      printWithHostValues(Out << "; after " << Which.Name << '\n', *Subject);
    errs() << Listing;
  }
  return Error::success();
}

Error runStage(Stage Which, PassContext &Context) {
  const StageInfo &Info = infoOf(Which);
  for (const Pass &Each : passTable()) {
    if (Each.In != Which || !isEnabled(Each, Context))
      continue;
    TRY(runPass(Each, Context));
    if (Context.Options.VerifyEach)
      for (Function *Subject : subjectsOf(Context))
        TRY(verifyForm(*Subject, Info.Keeps, Each.Name));
  }
  return Info.Leaves ? verifyForm(*Context.Entry, *Info.Leaves, ("the stage " + Info.Name).str())
                     : Error::success();
}

} // namespace vkkc
