// The headers mark each index into a view with `array_index`. In an array kernel the host checks
// those that it can work out; everywhere else that is left to --check=bounds.
#pragma once

#include "vkkc/Manifest/Manifest.h"

#include <llvm/IR/Instructions.h>

namespace vkkc::arrays {

/// Whether the index and the extent are constants that need no check.
bool isPlainlyInBounds(const llvm::CallInst *Check);

/// Has a launch refused if an index that the host knows is out of bounds.
void checkIndices(llvm::Function &Entry, Kernel &Description);

void removeIndexChecks(llvm::Function &F);

} // namespace vkkc::arrays
