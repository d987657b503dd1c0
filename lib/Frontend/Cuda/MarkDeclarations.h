#pragma once

#include "Dialect.h"

namespace vkkc {

/// Puts a note on each kernel and device variable of the module, and makes the shared arrays.
void markDeclarations(clang::Sema &S, clang::CodeGenerator &Generator, const CudaOptions &Cuda,
                      const CompileOptions &Options);

} // namespace vkkc
