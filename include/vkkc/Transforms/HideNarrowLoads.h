#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// NVIDIA's driver does the arithmetic on a value that it knows to be 8 or 16 bits wide in that
/// width, and gets negations, bit counts and maxima wrong there. This adds a hidden zero to each
/// such value.
void hideNarrowLoads(llvm::Function &Entry);

} // namespace vkkc
