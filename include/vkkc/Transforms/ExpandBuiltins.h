#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Writes the builtins that this variant has no instruction for in terms of others.
void expandBuiltins(llvm::Function &Entry, const NativeSupport &Native);

} // namespace vkkc
