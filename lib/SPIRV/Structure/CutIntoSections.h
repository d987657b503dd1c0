#pragma once

#include <llvm/IR/Function.h>

namespace vkkc {

/// Bounds how deep F's branches nest, however they are arranged; only loops in loops still add up.
/// F must be reducible, with only two-way branches, and stays so. No block is copied.
void cutIntoSections(llvm::Function &F);

} // namespace vkkc
