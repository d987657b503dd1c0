#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Removes the intrinsics, and the empty assembly, that only inform the optimizer.
void removeHints(llvm::Function &Entry);

} // namespace vkkc
