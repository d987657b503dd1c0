#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Where registers run short, NVIDIA's driver recomputes values at their uses. For `a + b < a` it
/// can recompute both sides, and then read `a` from a register that no longer holds it. It turns
/// OpIAddCarry into the same comparison, so this tests `a > ~b`, which does not read the sum.
void separateCarries(llvm::Function &Entry);

} // namespace vkkc
