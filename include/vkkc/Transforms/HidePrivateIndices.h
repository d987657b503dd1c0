#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// NVIDIA's driver takes the index of a private array apart to keep the array in
/// registers. It assumes that no part wraps around, and it can crash on the ranges that it finds.
/// This mixes a hidden zero into each whole index, except where unrolling may yet make it a
/// constant.
void hidePrivateIndices(llvm::Function &Entry);

} // namespace vkkc
