#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Answers `workgroup::has_matrices()` for one variant, and removes the code for the other answer.
void chooseMatrixScope(llvm::Function &Entry, const NativeSupport &Native);

} // namespace vkkc
