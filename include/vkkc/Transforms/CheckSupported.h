#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Reports, at the user's line, whatever is left in an optimized kernel that a shader cannot do.
llvm::Error checkSupported(llvm::Function &Entry);

} // namespace vkkc
