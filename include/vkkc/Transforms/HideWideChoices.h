#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// NVIDIA's driver recognizes a saturating 64-bit subtraction in a comparison and a select, and can
/// then saturate each half alone. This hides the condition of every select that might be part of
/// one.
void hideWideChoices(llvm::Function &Entry);

} // namespace vkkc
