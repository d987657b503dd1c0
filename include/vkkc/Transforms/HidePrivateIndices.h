#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// NVIDIA's driver takes the index of a private array apart to keep the array in registers. It
/// assumes that no part wraps around, and it can crash where it knows elements to be equal. This
/// mixes a hidden zero into each whole index, except where unrolling may yet make it a constant,
/// and into the constants that are stored in such an array.
llvm::Error hidePrivateIndices(llvm::Function &Entry);

} // namespace vkkc
