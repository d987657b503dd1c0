#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Turns each coroutine into ordinary functions that share a frame, and call each other through
/// pointers in it.
void splitCoroutines(llvm::Module &M);

} // namespace vkkc
