#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Turns each `printf` into a record in the print region, and lists its format in the manifest.
llvm::Error lowerPrints(llvm::Function &Entry, Kernel &Description);

} // namespace vkkc
