#pragma once

#include <llvm/Analysis/TargetTransformInfo.h>

namespace vkkc {

/// What LLVM's passes should know of a GPU. It serves one run of passes on F.
llvm::TargetTransformInfo gpuCosts(const llvm::Function &F);

} // namespace vkkc
