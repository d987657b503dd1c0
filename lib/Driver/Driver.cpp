#include "vkkc/Driver/Driver.h"

#include "Pipeline.h"
#include "Resources.h"
#include "vkkc/Driver/Reporter.h"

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
  return writeToOutput(Job.Depfile, [&](raw_ostream &Out) {
    Out << escapedForMake(Job.Output) << ':';
    for (const std::string &File : Dependencies)
      Out << " \\\n  " << escapedForMake(File);
    Out << '\n';
    return Error::success();
  });
}

SourceFrame placeOf(const SourceKernel &Source) {
  const DISubprogram *Body = Source.Body->getSubprogram();
  return Body ? SourceFrame{"", Body->getFilename().str(), Body->getLine(), 0, false}
              : SourceFrame();
}

} // namespace

bool compile(Invocation Job) {
  LLVMContext Context;
  Reporter Messages(Context, Job.HideWarnings, Job.WarningsAreErrors);
  Resources Shipped(Job.ProgramName.c_str());
  append_range(Job.Frontend.SystemFolders, Shipped.includeFolders());
  Job.Frontend.PrecompiledHeader = Shipped.precompiledHeader();
  Expected<DeviceLibrary> Library = DeviceLibrary::open(Shipped.deviceLibrary(), Context);
  bool NeedsTranslator =
      is_contained(Job.Options.Targets, Target::OpenCL) && Job.Translator.empty();
  if (Messages.report(Library.takeError()) ||
      (NeedsTranslator && Messages.report(Shipped.findTranslator().moveInto(Job.Translator))))
    return false;

  Bundle Output;
  std::set<std::string> Dependencies;
  std::map<std::string, SourceFrame> Defined;
  for (const std::string &Path : Job.Sources) {
    if (Messages.report(checkReadable(Path)))
      return false;
    std::optional<TranslationUnit> Unit = parseSource(Path, Job.Frontend, Job.Options, Context);
    if (!Unit)
      return false;
    Dependencies.insert(Unit->Dependencies.begin(), Unit->Dependencies.end());
    Pipeline Passes(*Unit, Job, *Library);
    if (Messages.report(Passes.prepare()))
      return false;
    for (const SourceKernel &Source : Unit->Kernels) {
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
    return false;
  if (Job.Stage != Emit::Bundle) {
    outs() << Output.Listing;
    return true;
  }
  if (!Job.Depfile.empty() && Messages.report(writeDepfile(Job, Dependencies)))
    return false;
  return !Messages.report(Output.write(Job.Output));
}

} // namespace vkkc
