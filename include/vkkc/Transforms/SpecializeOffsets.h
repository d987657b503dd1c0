#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// In a kernel with loops, lets the driver know when every argument starts where its binding does,
/// as most do. An offset otherwise costs an addition for each access of an unrolled loop.
void specializeOffsets(llvm::Function &Entry);

} // namespace vkkc
