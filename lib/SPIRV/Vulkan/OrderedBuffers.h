#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>

namespace vkkc {

using BufferPair = std::pair<const llvm::Argument *, const llvm::Argument *>;

/// The buffers whose accesses a barrier, a fence or an ordered atomic must keep in order, should
/// they be the same memory: one is accessed before it and the other after, and not both are only
/// read. A buffer may be paired with itself.
llvm::SetVector<BufferPair> findOrderedBuffers(llvm::Function &Entry);

} // namespace vkkc
