#pragma once

#include "Dialect.h"

namespace vkkc {

/// For a source in vkkc's own kernel language.
Attempt parseCxx(const std::string &Path, const FrontendOptions &Frontend,
                 const CompileOptions &Options, llvm::LLVMContext &Context);

/// For a source in C, which has no kernels but functions for them to call.
Attempt parseC(const std::string &Path, const FrontendOptions &Frontend,
               const CompileOptions &Options, llvm::LLVMContext &Context);

/// How the kernel language and the device library are compiled, without their include folders.
std::vector<std::string> cxxDeviceArguments();
/// In the order of the search.
std::vector<std::string> cxxLibraryFolders(const FrontendOptions &Frontend);

} // namespace vkkc
