#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Gives each call site of `vkk::shared` an array of its own, before inlining can copy the site.
void numberSharedArrays(llvm::Module &M);

} // namespace vkkc
