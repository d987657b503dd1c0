#pragma once

#include "Dialect.h"

namespace vkkc {

Attempt parseOpenCLC(const std::string &Path, const FrontendOptions &Frontend,
                     const CompileOptions &Options, llvm::LLVMContext &Context);

} // namespace vkkc
