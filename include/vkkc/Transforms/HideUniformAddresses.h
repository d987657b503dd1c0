#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// lavapipe reads a device address that is the same in all lanes even under a condition that none
/// of them passes, so `p ? *p : 0` crashes. This mixes a hidden zero that depends on the id into
/// each raw address that does not.
void hideUniformAddresses(llvm::Function &Entry, const Kernel &Description);

} // namespace vkkc
