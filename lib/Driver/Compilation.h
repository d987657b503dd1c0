#pragma once

#include "Output/Bundle.h"
#include "Resources.h"
#include "vkkc/Driver/Driver.h"
#include "vkkc/Driver/Reporter.h"
#include "vkkc/Transforms/DeviceLibrary.h"

namespace vkkc {

/// The way from sources to a bundle in memory. Each step prints its own diagnostics, and gives
/// nothing if one is an error.
class Compilation {
public:
  explicit Compilation(Invocation Given);

  /// Before any other step.
  bool start();
  std::optional<TranslationUnit> parse(const std::string &Path);
  /// For the modules of relocatable units.
  std::optional<TranslationUnit> link(std::vector<std::unique_ptr<llvm::Module>> Modules);
  /// A unit without kernels is no error.
  std::optional<Bundle> compile(llvm::MutableArrayRef<TranslationUnit> Units);

  Invocation Job;
  llvm::LLVMContext Context;
  Reporter Messages;
  Resources Shipped;

private:
  /// With that language's defaults for what the user has left open.
  Invocation jobFor(Language Which) const;
  void addVariables(const TranslationUnit &Unit, Bundle &Into);
  /// Reports a kernel that has no code, or whose name is taken.
  bool admit(const SourceKernel &Source, std::map<std::string, SourceFrame> &Defined);

  std::optional<DeviceLibrary> Library;
  std::set<std::string> SharedVariables;
};

} // namespace vkkc
