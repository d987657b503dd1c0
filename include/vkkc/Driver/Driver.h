// The whole compiler: from source files to a bundle.
#pragma once

#include "vkkc/Frontend/Frontend.h"

namespace vkkc {

enum class Emit : std::uint8_t { Bundle, LLVM, SpirvAssembly };

struct Invocation {
  std::vector<std::string> Sources;
  std::string Output;
  std::string Depfile;
  Emit Stage = Emit::Bundle;
  CompileOptions Options;
  FrontendOptions Frontend;
  bool HideWarnings = false;
  bool WarningsAreErrors = false;
  std::string ProgramName;
  std::string Translator;
};

/// Prints every diagnostic, and returns whether the output was written.
bool compile(Invocation Job);

/// The `vkkc` command. Returns its exit status.
int runCommandLine(int Count, char **Arguments);

} // namespace vkkc
