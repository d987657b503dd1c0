#pragma once

#include "vkkc/Transforms/DeviceLibrary.h"

namespace vkkc {

/// Most math functions are a common path and a rarely taken branch. This gives the calls in a
/// stretch of straight code one branch between them: each takes its common path, and if any of
/// those is unsure of its result, the stretch is computed again with the whole functions. That
/// saves the other branches, and lets the driver interleave the calls. Short loops are unrolled for
/// it.
void shareRareBranches(llvm::Function &Entry, const DeviceLibrary &Library);

} // namespace vkkc
