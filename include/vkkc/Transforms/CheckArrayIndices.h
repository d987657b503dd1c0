#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// For `--check=bounds`: checks subscripts of C arrays before the optimizer can drop a stray access
/// as undefined behaviour.
void checkArrayIndices(llvm::Function &F);

} // namespace vkkc
