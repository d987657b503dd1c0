#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// NVIDIA's driver quiets a float constant that is a signaling NaN. Such a constant is usually an
/// integer in a union, whose bits matter, so this builds it from words with a hidden zero.
void hideSignalingNans(llvm::Function &Entry);

} // namespace vkkc
