#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>

namespace vkkc {

using BufferPair = std::pair<const llvm::Argument *, const llvm::Argument *>;

/// What the barriers, fences and ordered atomics of a kernel have to do for its buffers.
class BufferOrder {
public:
  explicit BufferOrder(llvm::Function &Entry);

  /// The buffers whose accesses must be kept in order, should they be the same memory: one is
  /// accessed before such an instruction and the other after, and not both are only read. A buffer
  /// may be paired with itself.
  llvm::SetVector<BufferPair> pairs() const;

  /// The barriers that are the first after an access to one of these buffers. The later ones have
  /// nothing left to order.
  llvm::DenseSet<const llvm::Instruction *>
  barriersFor(const llvm::DenseSet<const llvm::Value *> &Buffers) const;

private:
  llvm::Function &Entry;
  bool Synchronizes;
  llvm::DenseSet<const llvm::Instruction *> SettledLoads;
};

} // namespace vkkc
