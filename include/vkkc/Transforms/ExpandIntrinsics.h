#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Writes each intrinsic that the device lacks, at any width, with those that it has and plain
/// operations.
llvm::Error expandIntrinsics(llvm::Function &Entry);

} // namespace vkkc
