#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Makes each report claim and fill the fault record, and lists it in the manifest. The invocation
/// then returns, or, if others may wait for it, goes on without its writes to buffers.
void lowerFaults(llvm::Function &Entry, Kernel &Description);

} // namespace vkkc
