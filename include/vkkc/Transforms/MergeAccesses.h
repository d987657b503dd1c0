#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Joins adjacent loads, or stores, of buffer and shared memory into aligned ones of up to 16
/// bytes. Drivers do not, and the width of an access decides its bandwidth.
void mergeAccesses(llvm::Function &Entry);

} // namespace vkkc
