#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Applies `--fast-math` to the user's code, before the math library is linked in.
void allowFastMath(llvm::Function &Entry);

/// For `--fp-contract=on`: fuses each product into the sums that use it. Leaving that to the driver
/// would also let it reassociate.
void contractArithmetic(llvm::Function &Entry);

} // namespace vkkc
