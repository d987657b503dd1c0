#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Function.h>

namespace vkkc {

/// Whether it is a barrier, a fence or an ordered atomic.
bool synchronizes(const llvm::Instruction &I);

/// The loads whose values do nothing but reach shared memory, before the invocation next
/// synchronizes. Ordering shared memory then waits for them too, as when a tile is staged.
llvm::DenseSet<const llvm::Instruction *> findSettledLoads(llvm::Function &Entry);

} // namespace vkkc
