#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Writes each address as an element index, and a lane, right at its access: the only pointers that
/// a shader has. A device address stays in bytes. Nothing may simplify the function afterwards.
void indexAccesses(llvm::Function &Entry);

} // namespace vkkc
