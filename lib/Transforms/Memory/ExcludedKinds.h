// A pointer that is read from memory may lead into any root whose address is kept anywhere, so each
// access through it would branch among private memory, constant tables and buffers. This works out
// which of those three an access cannot reach.
#pragma once

#include <llvm/IR/Function.h>

namespace vkkc {

/// Notes them on each load, store and copy. The notes are `noalias` scopes, which LLVM keeps true
/// as it rewrites accesses. It is the more exact the more of Entry's variables are still apart.
void noteExcludedKinds(llvm::Function &Entry);

/// Whether I's note says that no pointer which was kept in memory leads it into Root.
bool excludesKindOf(const llvm::Instruction &I, const llvm::Value *Root);

} // namespace vkkc
