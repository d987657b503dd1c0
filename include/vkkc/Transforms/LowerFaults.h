#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Makes each report claim and fill the fault record, and lists it in the manifest. The invocation
/// then returns, or with GoesOn goes on without its writes to buffers.
void lowerFaults(llvm::Function &Entry, Kernel &Description, bool GoesOn);

} // namespace vkkc
