// Cuts a span of control flow at its meetings, the instructions that the whole workgroup must reach
// together, and puts the pieces in one order that suits every path.
#pragma once

#include "Warps/Divergence.h"

#include <deque>

namespace vkkc::warps {

using IsMeeting = llvm::function_ref<bool(const llvm::Instruction &)>;

/// Blocks that are entered only through the first. They hold no meeting, or nothing else.
struct Segment {
  llvm::SmallVector<llvm::BasicBlock *> Blocks;
  /// The innermost loop with a meeting that it is in, within the span.
  const llvm::Loop *Round = nullptr;
  llvm::Instruction *Meeting = nullptr;
  /// Says that an invocation runs this segment next. One that only continues another shares its
  /// number, and the numbers in a loop are its header's and those that follow.
  unsigned Number = 0;

  llvm::BasicBlock *head() const { return Blocks.front(); }
  bool startsLoop() const { return Round && Round->getHeader() == head(); }
};

class Segments {
public:
  /// Start must dominate the blocks up to End, and their loops must have a preheader and one latch.
  Segments(llvm::BasicBlock *Start, llvm::BasicBlock *End, IsMeeting Meets);

  /// All invocations run the first and the last. A loop's segments are adjacent.
  llvm::ArrayRef<Segment *> inOrder() const { return Order; }
  /// Null outside the span.
  Segment *of(const llvm::BasicBlock *Block) const { return Owners.lookup(Block); }

private:
  void group(llvm::ArrayRef<llvm::BasicBlock *> Blocks, IsMeeting Meets);
  Segment *soleSource(llvm::BasicBlock *Block) const;
  void addToOrder(const llvm::Loop *Round);
  void number();

  llvm::LoopInfo Loops;
  /// For each loop with a meeting, the next such loop around it.
  llvm::DenseMap<const llvm::Loop *, const llvm::Loop *> Outer;
  std::deque<Segment> All;
  llvm::DenseMap<const llvm::BasicBlock *, Segment *> Owners;
  std::vector<Segment *> Order;
};

} // namespace vkkc::warps
