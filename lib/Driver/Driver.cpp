#include "vkkc/Driver/Driver.h"

#include "Compilation.h"
#include "Output/Cache.h"
#include "Output/Depfile.h"
#include "Output/Files.h"
#include "Output/Header.h"
#include "Output/Interface.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace vkkc {
namespace {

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
    if (Error Failed = writeDepfile(Job.Depfile, Job.DepfileTarget, Dependencies))
      return Failed;
  auto WriteBundle = [&] {
    return Job.Output.empty() ? Error::success() : Output.write(Job.Output);
  };
  if (Job.Header.empty())
    return WriteBundle();
  // The header is written before the bundle and gets its name after it, so both change or neither.
  return replaceFile(Job.Header, Header, WriteBundle);
}

/// With -dc, the CUDA and HIP sources give one unit.
std::optional<std::vector<TranslationUnit>> parseAll(Compilation &Run,
                                                     std::set<std::string> &Dependencies) {
  std::vector<TranslationUnit> Units;
  std::vector<std::unique_ptr<Module>> Relocatable;
  for (const std::string &Path : Run.Job.Sources) {
    std::optional<TranslationUnit> Unit = Run.parse(Path);
    if (!Unit)
      return std::nullopt;
    Dependencies.insert(Unit->Dependencies.begin(), Unit->Dependencies.end());
    if (Run.Job.Frontend.Cuda.Relocatable && isCudaOrHip(Unit->WrittenIn))
      Relocatable.push_back(std::move(Unit->IR));
    else
      Units.push_back(std::move(*Unit));
  }
  if (Relocatable.empty())
    return Units;
  std::optional<TranslationUnit> Linked = Run.link(std::move(Relocatable));
  if (!Linked)
    return std::nullopt;
  Linked->Dependencies.assign(Dependencies.begin(), Dependencies.end());
  Units.push_back(std::move(*Linked));
  return Units;
}

Error checkHasKernel(ArrayRef<TranslationUnit> Units, const Invocation &Job) {
  if (any_of(Units, [](const TranslationUnit &Unit) { return !Unit.Kernels.empty(); }))
    return Error::success();
  Language Which = Units.front().WrittenIn;
  return createStringError(
      "no kernel in '" + join(Job.Sources, "', '") + "'; " +
      (isCOrCxx(Which)
           ? "mark a function [[vkk::kernel]], or export a template's instance with VKK_EXPORT"
       : isCudaOrHip(Which) ? "mark a function __global__, or instantiate such a template"
                            : "mark a function __kernel"));
}

} // namespace

bool compile(Invocation Given) {
  Compilation Run(std::move(Given));
  const Invocation &Job = Run.Job;
  Reporter &Messages = Run.Messages;
  const Resources &Shipped = Run.Shipped;
  std::set<std::string> Dependencies;
  std::optional Units = Run.start() ? parseAll(Run, Dependencies) : std::nullopt;
  if (!Units || Messages.report(checkHasKernel(*Units, Job)) ||
      Messages.report(linkSources(*Units, Job.Options)))
    return false;

  std::optional<CacheEntry> Cached;
  if (!Job.CacheFolder.empty() && Job.Stage == Emit::Bundle && !Job.Explain &&
      Job.Options.PrintAfter.empty())
    Cached = CacheEntry(Job, *Units, {Shipped.program(), Shipped.deviceLibrary(), Job.Translator});
  std::optional<Bundle> Output = Cached ? Cached->load() : std::nullopt;
  if (!Output) {
    Output = Run.compile(*Units);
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
