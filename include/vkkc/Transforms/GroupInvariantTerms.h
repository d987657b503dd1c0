#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Reorders the integer sums in loops so that the terms that change least are added first, and can
/// be hoisted. Lowering pointers leaves a view's offset added last, and drivers do not move it.
void groupInvariantTerms(llvm::Function &Entry);

} // namespace vkkc
