#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Turns assertions, aborts and index checks into reports with fixed messages. In a kernel with no
/// collective operation the invocation returns at each one.
void markFaults(llvm::Function &Entry);

} // namespace vkkc
