#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Turns `memcpy`, `memmove` and `memset` into loads and stores: a short one inline, any other as a
/// loop.
void expandCopies(llvm::Function &Entry);

} // namespace vkkc
