#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Lets execution go on after `abort` and its like, as if the failed check had passed, so that a
/// cooperating kernel still reaches its barriers.
void resumeAfterAborts(llvm::Module &M);

/// Whether F is one of the library's ways to end the program.
bool isAbort(const llvm::Function &F);

} // namespace vkkc
