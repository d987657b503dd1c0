// Where one invocation depends on the progress of another.
#pragma once

#include <llvm/IR/CycleInfo.h>

namespace vkkc {

/// Whether what other invocations write can decide the way round the cycle, as in a spin lock.
bool spins(const llvm::Cycle &Round);

/// Whether others may wait for an invocation, in a collective operation or by spinning.
bool waitsForOthers(llvm::Function &Entry);

} // namespace vkkc
