#pragma once

#include "Dialect.h"

namespace vkkc {

/// The device side of a CUDA or HIP source.
Attempt parseCuda(const std::string &Path, const FrontendOptions &Frontend,
                  const CompileOptions &Options, llvm::LLVMContext &Context);

} // namespace vkkc
