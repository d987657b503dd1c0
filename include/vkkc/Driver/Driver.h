// The whole compiler: from source files to a bundle.
#pragma once

#include "vkkc/Frontend/Frontend.h"

namespace vkkc {

enum class Emit : std::uint8_t { Bundle, LLVM, SpirvAssembly };

struct Invocation {
  std::vector<std::string> Sources;
  std::string Output;
  std::string Depfile;
  std::string DepfileTarget;
  std::string Header;
  std::string HeaderNamespace = "kernels";
  std::string OldBundle; ///< Whose interface must be kept.
  std::string CacheFolder;
  /// Every flag that may change the bundle, as text.
  std::vector<std::string> Settings;
  Emit Stage = Emit::Bundle;
  CompileOptions Options;
  /// If not, each source's language decides these options.
  bool ChoosesAddressing = false, ChoosesContraction = false;
  FrontendOptions Frontend;
  /// Threads that compile kernels; 0 for one on each processor.
  unsigned Jobs = 0;
  /// No Vulkan target was named. Hosts look for `vulkan1.2` then, but its modules suit 1.1 too.
  bool HasDefaultTarget = false;
  /// Variants for devices without 64-bit integers or narrow storage.
  bool AddsFallbacks = true;
  bool ShareExpressions = false;
  bool Explain = false;
  bool HideWarnings = false;
  bool WarningsAreErrors = false;
  std::string ProgramName;
  std::string Translator;
};

/// Prints every diagnostic, and returns whether the output was written.
bool compile(Invocation Given);

/// The `vkkc` command. Returns its exit status.
int runCommandLine(int Count, char **Arguments);
/// The same for `vkkcc`, which builds whole CUDA and HIP programs.
int runProgramCommandLine(int Count, char **Arguments);

} // namespace vkkc
