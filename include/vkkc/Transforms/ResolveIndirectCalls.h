#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Turns each call through a pointer into a choice among direct calls, where the functions that it
/// can reach are known. Returns whether it changed anything.
bool resolveIndirectCalls(llvm::Function &Entry);

} // namespace vkkc
