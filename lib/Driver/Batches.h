// Compiles the kernels of one file side by side.
#pragma once

#include "Output/Bundle.h"
#include "vkkc/Driver/Driver.h"
#include "vkkc/Transforms/DeviceLibrary.h"

namespace vkkc {

/// What one kernel gave, with nothing printed yet.
struct CompiledKernel {
  Bundle Output;
  std::vector<SourceWarning> Warnings;
  std::optional<llvm::Error> Failure;
};

/// One result for each of the unit's kernels, which all have bodies and are prepared. The number of
/// jobs does not change them.
std::vector<CompiledKernel> compileInBatches(TranslationUnit &Unit, const Invocation &Job,
                                             const DeviceLibrary &Library);

} // namespace vkkc
