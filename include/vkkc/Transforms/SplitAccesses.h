#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Splits each load and store that is misaligned, or of a size or type that memory cannot have,
/// into aligned pieces of 1, 2 or 4 bytes.
void splitAccesses(llvm::Function &Entry, const NativeSupport &Native);

} // namespace vkkc
