#pragma once

#include <llvm/IR/Function.h>

namespace vkkc::arrays {

/// Replaces each read of a private variable by the value last stored there, where that is plain.
/// Returns whether there was any.
bool forwardVariables(llvm::Function &Entry);

} // namespace vkkc::arrays
