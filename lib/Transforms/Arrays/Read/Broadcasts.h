#pragma once

#include "vkkc/Transforms/Optimizer.h"

namespace vkkc::arrays {

/// Replaces the broadcasting of extents by plain arithmetic and calls of Require, and gives the
/// stride 0 to the axes that may be stretched. It must come before any pass that replaces a value
/// by another because a branch has found them equal.
void expandBroadcasts(llvm::Function &Entry, Optimizer &Passes);

} // namespace vkkc::arrays
