#pragma once

#include "vkkc/IR/Lowering.h"
#include "vkkc/Transforms/Inliner.h"

namespace vkkc {

/// Turns each call through a pointer into a choice among direct calls, where the functions that it
/// can reach are known. Returns whether it changed anything.
llvm::Expected<bool> resolveIndirectCalls(llvm::Function &Entry, Inliner &Calls);

} // namespace vkkc
