#include "vkkc/Driver/Driver.h"

#include "Output/Cache.h"
#include "Output/Files.h"
#include "Output/Header.h"
#include "Output/Interface.h"
#include "Pipeline.h"
#include "Resources.h"
#include "vkkc/Driver/Reporter.h"
#include "vkkc/Transforms/DeviceLibrary.h"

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

/// As Make and Ninja read a name.
std::string escapedForMake(StringRef Name) {
  std::string Escaped;
  for (auto [Index, Letter] : enumerate(Name)) {
    if (Letter == ' ' || Letter == '#')
      Escaped.append(Index - Name.take_front(Index).rtrim('\\').size() + 1, '\\');
    else if (Letter == '$')
      Escaped += '$';
    Escaped += Letter;
  }
  return Escaped;
}

Error writeDepfile(const Invocation &Job, const std::set<std::string> &Dependencies) {
  std::string Text = escapedForMake(Job.DepfileTarget) + ':';
  for (const std::string &File : Dependencies)
    Text += " \\\n  " + escapedForMake(File);
  Text += '\n';
  // Build systems also name a pipe or a device here.
  return isStream(Job.Depfile) ? writeInPlace(Job.Depfile, Text)
                               : replaceFile(Job.Depfile, Text, Error::success);
}

SourceFrame placeOf(const SourceKernel &Source) {
  const DISubprogram *Body = Source.Body->getSubprogram();
  return Body ? SourceFrame{"", Body->getFilename().str(), Body->getLine(), 0, false}
              : SourceFrame();
}

std::optional<Bundle> compileUnits(MutableArrayRef<TranslationUnit> Units, const Invocation &Job,
                                   DeviceLibrary &Library, Reporter &Messages) {
  Bundle Output;
  Output.Contents.SharesExpressions = Job.ShareExpressions;
  std::map<std::string, SourceFrame> Defined;
  for (TranslationUnit &Unit : Units) {
    Pipeline Passes(Unit, Job, Library);
    if (Messages.report(Passes.prepare()))
      return std::nullopt;
    for (const SourceKernel &Source : Unit.Kernels) {
      const std::string &Name = Source.Description.Name;
      if (!Source.Body || Source.Body->isDeclaration()) {
        Messages.report(createStringError(
            "no code was generated for kernel '" + Name +
            "'; it cannot be consteval or an inline definition of an extern template"));
      } else if (auto [First, IsNew] = Defined.emplace(Name, placeOf(Source)); !IsNew) {
        Messages.report(make_error<SourceError>(CallChain{{placeOf(Source)}},
                                                "there is already a kernel named '" + Name + "'"));
        Messages.note(First->second, "the other one is here");
      } else {
        Messages.report(Passes.compile(Source, Output));
      }
    }
  }
  if (Defined.empty() && !Messages.hasFailed())
    Messages.report(createStringError(
        "no kernel in '" + join(Job.Sources, "', '") +
        "'; mark a function [[vkk::kernel]], or export a template's instance with VKK_EXPORT"));
  if (Messages.hasFailed())
    return std::nullopt;
  return Output;
}

Error writeOutputs(const Bundle &Output, const Invocation &Job,
                   const std::set<std::string> &Dependencies) {
  if (!Job.OldBundle.empty()) {
    Expected<Bundle> Old = Bundle::read(Job.OldBundle);
    if (Error Failed = Old ? checkInterface(Old->Contents, Output.Contents) : Old.takeError())
      return Failed;
  }
  std::string Header;
  if (!Job.Header.empty())
    if (Error Failed = printHeader(Output, Job.HeaderNamespace).moveInto(Header))
      return Failed;
  if (!Job.Depfile.empty())
    if (Error Failed = writeDepfile(Job, Dependencies))
      return Failed;
  auto WriteBundle = [&] {
    return Job.Output.empty() ? Error::success() : Output.write(Job.Output);
  };
  if (Job.Header.empty())
    return WriteBundle();
  // The header is written before the bundle and gets its name after it, so both change or neither.
  return replaceFile(Job.Header, Header, WriteBundle);
}

} // namespace

bool compile(Invocation Job) {
  LLVMContext Context;
  Reporter Messages(Context, Job.HideWarnings, Job.WarningsAreErrors);
  Resources Shipped(Job.ProgramName.c_str());
  append_range(Job.Frontend.SystemFolders, Shipped.includeFolders());
  Job.Frontend.ResourceFolder = Shipped.folder();
  Expected<DeviceLibrary> Library = DeviceLibrary::open(Shipped.deviceLibrary(), Context);
  bool NeedsTranslator =
      is_contained(Job.Options.Targets, Target::OpenCL) && Job.Translator.empty();
  if (Messages.report(Library.takeError()) ||
      (NeedsTranslator && Messages.report(Shipped.findTranslator().moveInto(Job.Translator))))
    return false;

  std::vector<TranslationUnit> Units;
  std::set<std::string> Dependencies;
  for (const std::string &Path : Job.Sources) {
    if (Messages.report(checkReadable(Path)))
      return false;
    std::optional<TranslationUnit> Unit = parseSource(Path, Job.Frontend, Job.Options, Context);
    if (!Unit)
      return false;
    Dependencies.insert(Unit->Dependencies.begin(), Unit->Dependencies.end());
    Units.push_back(std::move(*Unit));
  }

  std::optional<CacheEntry> Cached;
  if (!Job.CacheFolder.empty() && Job.Stage == Emit::Bundle && !Job.Explain &&
      Job.Options.PrintAfter.empty())
    Cached = CacheEntry(Job, Units, {Shipped.program(), Shipped.deviceLibrary(), Job.Translator});
  std::optional<Bundle> Output = Cached ? Cached->load() : std::nullopt;
  if (!Output) {
    Output = compileUnits(Units, Job, *Library, Messages);
    if (!Output)
      return false;
    // A hit would not repeat a warning.
    if (Cached && !Messages.hasPrinted())
      Cached->store(*Output);
  }
  if (Job.Stage != Emit::Bundle) {
    outs() << Output->Listing;
    return true;
  }
  return !Messages.report(writeOutputs(*Output, Job, Dependencies));
}

} // namespace vkkc
