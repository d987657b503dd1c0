#pragma once

#include <llvm/IR/Function.h>

namespace vkkc {

/// Moves the order of each atomic into fences around it. Every OpenCL device has relaxed atomics
/// and a workgroup's fences, but ordered atomics are optional.
void orderAtomicsByFences(llvm::Function &Entry);

/// The scope and the semantics of the OpMemoryBarrier for a fence that is not relaxed.
std::pair<std::uint32_t, std::uint32_t> barrierOperandsOf(const llvm::CallInst &Fence);

} // namespace vkkc
