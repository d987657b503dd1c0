#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Rewrites every pointer as a root and an offset, so that each access names one root. With
/// ExactOffsets they have 64 bits, for a bounds check to see, and otherwise 32. Returns whether
/// arguments that share a buffer now depend on their alias ids.
llvm::Expected<bool> lowerPointers(llvm::Function &Entry, const Kernel &Description,
                                   bool ExactOffsets);

} // namespace vkkc
