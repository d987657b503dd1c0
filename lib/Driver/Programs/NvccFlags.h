// Reads the command lines that nvcc and hipcc take.
#pragma once

#include "vkkc/Driver/Driver.h"

namespace vkkc {

struct ProgramRequest {
  enum class Goal : std::uint8_t {
    Program, ///< Or a shared library.
    Objects,
    LinkedDeviceCode,
    Archive,
    Dependencies,
    Help,
    Version,
  };

  struct Input {
    enum class Kind : std::uint8_t { Cuda, Hip, Cxx, C, ForLinker };
    Kind Is;
    /// A path, or a flag whose place among the files matters.
    std::string Text;
  };

  Goal Wanted = Goal::Program;
  std::vector<Input> Inputs;
  std::string Output;
  /// For the device code, with the flags that both sides share.
  Invocation Device;
  /// For the host side of CUDA and HIP sources.
  std::vector<std::string> ForClang;
  /// For other sources, and for the link.
  std::vector<std::string> ForHostCompiler;
  std::string Standard;
  bool WantsDepfile = false;
  bool IsVerbose = false;
};

llvm::Expected<ProgramRequest> readNvccFlags(llvm::ArrayRef<const char *> Arguments, bool IsHipcc);

} // namespace vkkc
