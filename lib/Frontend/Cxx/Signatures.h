#pragma once

#include "vkkc/IR/Lowering.h"

#include <clang/Sema/Sema.h>

namespace vkkc {

/// Reads a kernel's parameters and attributes, and gives each buffer its binding. What is wrong
/// with them is reported through Clang. The result has no Body yet.
SourceKernel readSignature(const clang::FunctionDecl &Function, std::string Name, clang::Sema &S);

} // namespace vkkc
