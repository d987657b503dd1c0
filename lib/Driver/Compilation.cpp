#include "Compilation.h"

#include "Batches.h"
#include "Pipeline.h"
#include "vkkc/Frontend/Cuda.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

using namespace llvm;

namespace vkkc {
namespace {

Error checkReadable(const std::string &Path) {
  if (sys::fs::is_directory(Path))
    return createStringError("'" + Path + "' is a folder, not a source file");
  if (auto Contents = MemoryBuffer::getFile(Path); !Contents)
    return createStringError("cannot read '" + Path + "': " + Contents.getError().message());
  return Error::success();
}

SourceFrame placeOf(const SourceKernel &Source) {
  const DISubprogram *Body = Source.Body->getSubprogram();
  return Body ? SourceFrame{"", Body->getFilename().str(), Body->getLine(), 0, false}
              : SourceFrame();
}

} // namespace

Compilation::Compilation(Invocation Given)
    : Job(std::move(Given)), Messages(Context, Job.HideWarnings, Job.WarningsAreErrors),
      Shipped(Job.ProgramName.c_str()) {
  Job.Frontend.ResourceFolder = Shipped.folder();
}

bool Compilation::start() {
  bool NeedsTranslator =
      is_contained(Job.Options.Targets, Target::OpenCL) && Job.Translator.empty();
  return !Messages.report(
             DeviceLibrary::open(Shipped.deviceLibrary(), Context).moveInto(Library)) &&
         !(NeedsTranslator && Messages.report(Shipped.findTranslator().moveInto(Job.Translator)));
}

Invocation Compilation::jobFor(Language Which) const {
  Invocation Own = Job;
  CompileOptions &Options = Own.Options;
  // One command may name sources in several languages.
  erase_if(Own.Frontend.ClangFlags, [&](StringRef Flag) {
    if (Flag.starts_with("-std="))
      return Which == Language::OpenCLC || Flag.contains("++") == (Which == Language::C);
    return Flag.starts_with("-cl-std=") && Which != Language::OpenCLC;
  });
  Options.AssumesNarrowStorage = Options.UnrollingIsAHint = !isCOrCxx(Which);
  // What CUDA's `malloc` gives, every thread can use.
  if (!isCOrCxx(Which))
    Options.HeapBytes.reset();
  if (isCudaOrHip(Which)) {
    Options.Contract |= !Job.ChoosesContraction;
    Options.PhysicalAddressing |= !Job.ChoosesAddressing && !Options.NarrowIntegers &&
                                  !is_contained(Options.Targets, Target::OpenCL);
  }
  return Own;
}

std::optional<TranslationUnit> Compilation::parse(const std::string &Path) {
  if (Messages.report(checkReadable(Path)))
    return std::nullopt;
  Invocation Own = jobFor(languageOf(Path, Job.Frontend));
  return parseSource(Path, Own.Frontend, Own.Options, Context);
}

std::optional<TranslationUnit> Compilation::link(std::vector<std::unique_ptr<Module>> Modules) {
  std::optional<TranslationUnit> Unit;
  Messages.report(
      linkDeviceCode(std::move(Modules), jobFor(Language::Cuda).Options).moveInto(Unit));
  return Unit;
}

void Compilation::addVariables(const TranslationUnit &Unit, Bundle &Into) {
  std::vector<DeviceVariable> &All = Into.Contents.Variables;
  for (const auto &[Description, InitialBytes, IsOneForAllSources] : Unit.Variables) {
    if (IsOneForAllSources && !SharedVariables.insert(Description.Name).second)
      continue;
    if (any_of(All, [&](const DeviceVariable &Other) { return Other.Name == Description.Name; }))
      Messages.report(createStringError("there is already a device variable named '" +
                                        Description.Name + "'; rename the one in '" +
                                        Unit.IR->getSourceFileName() + "'"));
    All.push_back(Description);
    if (!InitialBytes.empty())
      All.back().Initial = Into.add("variable_" + utostr(All.size()) + ".constants", InitialBytes);
  }
}

bool Compilation::admit(const SourceKernel &Source, std::map<std::string, SourceFrame> &Defined) {
  const std::string &Name = Source.Description.Name;
  if (!Source.Body || Source.Body->isDeclaration())
    return !Messages.report(createStringError(
        "no code was generated for kernel '" + Name +
        "'; it cannot be consteval or an inline definition of an extern template"));
  auto [First, IsNew] = Defined.emplace(Name, placeOf(Source));
  if (!IsNew) {
    Messages.report(make_error<SourceError>(CallChain{{placeOf(Source)}},
                                            "there is already a kernel named '" + Name + "'"));
    Messages.note(First->second, "the other one is here");
  }
  return IsNew;
}

std::optional<Bundle> Compilation::compile(MutableArrayRef<TranslationUnit> Units) {
  Bundle Output;
  Output.Contents.SharesExpressions = Job.ShareExpressions;
  std::map<std::string, SourceFrame> Defined;
  for (TranslationUnit &Unit : Units) {
    Invocation Own = jobFor(Unit.WrittenIn);
    if (Messages.report(Pipeline(Unit, Own, *Library).prepare()))
      return std::nullopt;
    addVariables(Unit, Output);
    erase_if(Unit.Kernels, [&](const SourceKernel &Source) { return !admit(Source, Defined); });
    for (CompiledKernel &Each : compileInBatches(Unit, Own, *Library)) {
      outs() << Each.Output.Explanation;
      for (const SourceWarning &Warning : Each.Warnings)
        Context.diagnose(Warning);
      if (Each.Failure && !Messages.report(std::move(*Each.Failure)))
        Output.append(std::move(Each.Output));
    }
  }
  if (Messages.hasFailed())
    return std::nullopt;
  return Output;
}

} // namespace vkkc
