// Finds what the user's callables read during an assignment in one invocation.
#pragma once

#include <llvm/IR/Function.h>

namespace vkkc::arrays {

/// False if the two are known to point into different arrays.
bool mayShareArray(const llvm::Value *First, const llvm::Value *Second);

/// Calls each assignment's check before every such read that may be of its target, and removes the
/// marks. Returns whether there were any.
bool watchCallables(llvm::Function &F);

/// Only removes the marks.
bool removeWatches(llvm::Function &F);

} // namespace vkkc::arrays
