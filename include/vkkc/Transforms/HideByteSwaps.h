#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// NVIDIA's driver recognizes two bytes that are swapped by shifts, and then leaves garbage in the
/// result or above it. This mixes a hidden zero into one side of whatever may become such a swap,
/// once the driver has unrolled loops and forwarded stores. It runs before intrinsics are expanded,
/// so that the rotations and swaps of whole words stay one instruction.
void hideByteSwaps(llvm::Function &Entry);

} // namespace vkkc
