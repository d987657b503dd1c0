#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Sizes each shared or private array whose length follows from `spec` parameters by a manifest
/// expression, and makes too great a length a refused launch or a fault.
void sizeArrays(llvm::Function &Entry, Kernel &Description);

} // namespace vkkc
