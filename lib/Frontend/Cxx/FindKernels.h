#pragma once

#include "vkkc/Frontend/Frontend.h"

#include <clang/Sema/Sema.h>

namespace vkkc {

/// Fills in Unit's kernels and double literals. Returns the symbol of each kernel's body.
std::vector<std::string> findKernels(clang::Sema &S, TranslationUnit &Unit);

} // namespace vkkc
