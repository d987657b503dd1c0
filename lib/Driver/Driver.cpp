#include "vkkc/Driver/Driver.h"

#include "Pipeline.h"
#include "vkkc/Driver/Reporter.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

using namespace llvm;

namespace vkkc {
namespace {

Error findTranslator(Invocation &Job) {
  if (!is_contained(Job.Options.Targets, Target::OpenCL) || !Job.Translator.empty())
    return Error::success();
  for (StringRef Name : {"llvm-spirv-19", "llvm-spirv"}) {
    ErrorOr<std::string> Found = sys::findProgramByName(Name, {Job.ProgramFolder});
    if (Found || (Found = sys::findProgramByName(Name))) {
      Job.Translator = *Found;
      return Error::success();
    }
  }
  return createStringError("--target=opencl needs SPIRV-LLVM-Translator for LLVM 19, and no 'llvm-spirv-19' or 'llvm-spirv' "
                           "is beside vkkc or on PATH; install the package llvm-spirv-19, or give --llvm-spirv=PROGRAM");
}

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
  return Body ? SourceFrame{"", Body->getFilename().str(), Body->getLine(), 0, false} : SourceFrame();
}

} // namespace

bool compile(Invocation Job) {
  LLVMContext Context;
  Reporter Messages(Context, Job.HideWarnings, Job.WarningsAreErrors);
  std::string Resources = (sys::path::parent_path(Job.ProgramFolder) + "/lib/vkkc").str();
  for (StringRef Folder : {"kernel", "overrides", "libcxx", "clang", "libc"})
    Job.Frontend.SystemFolders.push_back(Resources + "/include/" + Folder.str());
  Expected<DeviceLibrary> Library = DeviceLibrary::open(Resources + "/device-library.bc", Context);
  if (Messages.report(Library.takeError()) || Messages.report(findTranslator(Job)))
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
        Messages.report(createStringError("no code was generated for kernel '" + Name + "'; it cannot be consteval or an inline definition of an extern template"));
      } else if (auto [First, IsNew] = Defined.emplace(Name, placeOf(Source)); !IsNew) {
        Messages.report(make_error<SourceError>(CallChain{{placeOf(Source)}}, "there is already a kernel named '" + Name + "'"));
        Messages.note(First->second, "the other one is here");
      } else {
        Messages.report(Passes.compile(Source, Output));
      }
    }
  }
  if (Defined.empty() && !Messages.hasFailed())
    Messages.report(createStringError("no kernel in '" + join(Job.Sources, "', '") +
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
