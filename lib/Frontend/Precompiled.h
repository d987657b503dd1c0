#pragma once

#include "vkkc/Frontend/Frontend.h"

namespace vkkc {

/// Whether reading the precompiled <vkk/kernel.h> before the file cannot change its meaning.
bool canUsePrecompiledHeader(const std::string &Path, const FrontendOptions &Frontend,
                             const CompileOptions &Options);

} // namespace vkkc
