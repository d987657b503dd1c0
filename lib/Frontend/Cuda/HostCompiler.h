#pragma once

#include "vkkc/Frontend/Cuda.h"

namespace vkkc {

/// Where the host compiler looks for <...>, with ClangFolder in the place of the headers that are
/// written for that compiler alone.
llvm::Expected<std::vector<std::string>> hostHeaderFolders(const CudaOptions &Options,
                                                           const std::string &ClangFolder);

} // namespace vkkc
