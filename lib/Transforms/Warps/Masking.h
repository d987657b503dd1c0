// Rewrites control flow so that the whole workgroup reaches certain instructions together.
#pragma once

#include "Warps/Segments.h"
#include "vkkc/Transforms/Optimizer.h"

namespace vkkc::warps {

/// For each meeting that was moved, whether the invocation's own path leads to it.
using Participation = llvm::DenseMap<const llvm::Instruction *, llvm::Value *>;

/// Leaves two-way branches, and loops with a preheader and one latch.
void prepareForMasking(llvm::Function &Entry, Optimizer &Passes);

/// Makes every invocation run every meeting that a divergent branch for which Matters holds leads
/// to, and all else only where it did before. Each meeting must be, or become, a barrier.
Participation maskBranches(llvm::Function &Entry, Races Loads, IsMeeting Meets,
                           llvm::function_ref<bool(const Span &)> Matters);

} // namespace vkkc::warps
