#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// NVIDIA's driver can crash on a bool phi of a loop's header. This carries such a flag in a word,
/// through every phi that it reaches.
void widenBoolPhis(llvm::Function &Entry);

} // namespace vkkc
