#pragma once

#include "vkkc/IR/Lowering.h"
#include "vkkc/Transforms/DeviceLibrary.h"

namespace vkkc {

/// For `--narrow=f64`: computes doubles as floats, with a warning at each line, and converts in
/// integer code where a double meets memory, so that layouts do not change.
llvm::Error narrowDoubles(llvm::Function &Entry, const DeviceLibrary &Library);

} // namespace vkkc
