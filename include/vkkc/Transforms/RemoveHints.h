#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Removes the intrinsics that only inform the optimizer.
void removeHints(llvm::Function &Entry);

} // namespace vkkc
