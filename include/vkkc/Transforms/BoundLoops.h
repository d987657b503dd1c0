#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Makes every cycle end once any invocation of the launch has faulted. It is for a kernel that
/// goes on after faults, and comes before the accesses are guarded, so that it overrides no guard.
void boundLoops(llvm::Function &Entry);

} // namespace vkkc
