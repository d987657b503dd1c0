#pragma once

#include "vkkc/Transforms/Inliner.h"

#include <llvm/Support/Error.h>

namespace vkkc {

/// Tells the optimizer what the `vkk.array.*` functions declared in M may do.
void describeArrayBuiltins(llvm::Module &M);

/// Makes each array statement in F a loop of one invocation, with only those checks of shape and
/// overlap that can fail. Shapes that are known not to broadcast are an error.
llvm::Error keepArrayLoops(llvm::Function &F, Inliner &Calls, Optimizer &Passes);

} // namespace vkkc
