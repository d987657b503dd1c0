// Sources are linked as archives are: a unit takes only what it lacks. So sources that have nothing
// to do with each other may define the same name.

#include "vkkc/Frontend/Frontend.h"

#include "DeviceVariables.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace vkkc {
namespace {

bool defines(const llvm::Module &M, llvm::StringRef Name) {
  const llvm::GlobalValue *Own = M.getNamedValue(Name);
  return Own && !Own->isDeclarationForLinker() && !Own->hasLocalLinkage();
}

/// The first that defines something that M lacks, or null.
llvm::Expected<const llvm::Module *>
findProvider(const llvm::Module &M, llvm::ArrayRef<std::unique_ptr<llvm::Module>> Sources) {
  for (const llvm::GlobalValue &Needed : M.global_values()) {
    if (!Needed.isDeclaration())
      continue;
    const llvm::Module *Found = nullptr;
    for (const std::unique_ptr<llvm::Module> &Each : Sources) {
      if (!defines(*Each, Needed.getName()))
        continue;
      auto IsStrong = [&](const llvm::Module &In) {
        return In.getNamedValue(Needed.getName())->isStrongDefinitionForLinker();
      };
      if (Found && IsStrong(*Found) && IsStrong(*Each))
        return llvm::createStringError("'" + llvm::demangle(Needed.getName()) +
                                       "' is defined in both '" + Found->getSourceFileName() +
                                       "' and '" + Each->getSourceFileName() + "'");
      if (!Found || IsStrong(*Each))
        Found = Each.get();
    }
    if (Found)
      return Found;
  }
  return nullptr;
}

/// All that Source defines comes along, so that its static variables exist only once.
llvm::Error takeDefinitions(llvm::Module &Into, const llvm::Module &Source) {
  std::unique_ptr<llvm::Module> Copy = llvm::CloneModule(Source);
  for (llvm::GlobalValue &Each : Copy->global_values())
    if (Each.hasExternalLinkage() && !Each.isDeclaration() && defines(Into, Each.getName()))
      Each.setLinkage(llvm::GlobalValue::InternalLinkage);
  if (llvm::Linker::linkModules(Into, std::move(Copy)))
    return llvm::createStringError("cannot link '" + Source.getSourceFileName() + "' into '" +
                                   Into.getSourceFileName() + "'");
  return llvm::Error::success();
}

llvm::Error complete(TranslationUnit &Unit, llvm::ArrayRef<std::unique_ptr<llvm::Module>> Sources) {
  auto Bodies = llvm::map_to_vector(
      Unit.Kernels, [](const SourceKernel &Each) { return llvm::WeakTrackingVH(Each.Body); });
  for (size_t Round = 0; Round < Sources.size(); ++Round) {
    const llvm::Module *Provider = nullptr;
    TRY(findProvider(*Unit.IR, Sources).moveInto(Provider));
    if (!Provider)
      break;
    TRY(takeDefinitions(*Unit.IR, *Provider));
  }
  for (auto [Each, Body] : llvm::zip(Unit.Kernels, Bodies))
    Each.Body = llvm::cast_or_null<llvm::Function>(Body);
  return llvm::Error::success();
}

} // namespace

llvm::Error linkSources(std::vector<TranslationUnit> &Units, const CompileOptions &Options) {
  auto IsLinked = [](const TranslationUnit &Unit) { return isCOrCxx(Unit.WrittenIn); };
  std::vector<std::unique_ptr<llvm::Module>> Sources;
  if (llvm::count_if(Units, IsLinked) > 1)
    for (const TranslationUnit &Unit : llvm::make_filter_range(Units, IsLinked))
      Sources.push_back(llvm::CloneModule(*Unit.IR));
  llvm::erase_if(
      Units, [&](const TranslationUnit &Unit) { return IsLinked(Unit) && Unit.Kernels.empty(); });
  for (TranslationUnit &Unit : llvm::make_filter_range(Units, IsLinked)) {
    TRY(complete(Unit, Sources));
    TRY(addDeviceVariables(Unit, Options, Statics::AreNotVariables));
  }
  return llvm::Error::success();
}

} // namespace vkkc
