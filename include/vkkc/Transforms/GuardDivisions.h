#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Makes integer division by zero give 0, or with Check a fault, and `INT_MIN / -1` wrap. It must
/// run before any optimization, which would take the divisor to be other than zero.
void guardDivisions(llvm::Function &F, bool Check);

} // namespace vkkc
