#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// NVIDIA's driver does the arithmetic on a value that it knows to be 8 or 16 bits wide in that
/// width, and gets negations, bit counts and maxima wrong there. This mixes a hidden zero into each
/// such value.
void hideNarrowValues(llvm::Function &Entry);

} // namespace vkkc
