#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Writes the id functions in terms of the device's own ids and values from the host, so that a
/// range can have an offset and be split over several dispatches.
void lowerIds(llvm::Function &Entry, const Kernel &Description);

/// Makes invocations past the end of the range return at once.
void guardRange(llvm::Function &Entry, const Kernel &Description);

} // namespace vkkc
