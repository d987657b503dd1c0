#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// NVIDIA's driver turns a product with one bit into a choice. If the bit comes from a 64-bit
/// value, it tests that value with constants whose high words are uninitialized. It also makes
/// products out of sums and loops, so this mixes a hidden zero into such a bit wherever it is not
/// just compared.
void hideLowBits(llvm::Function &Entry);

} // namespace vkkc
