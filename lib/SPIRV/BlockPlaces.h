#pragma once

#include <llvm/Analysis/DominanceFrontier.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace vkkc {

/// Past this depth a chain of branches is laid out flat, with breaks, since SPIR-V limits nesting.
inline constexpr unsigned ComfortableDepth = 24;

/// Where each block goes in the structured program. One with several forward predecessors follows
/// its immediate dominator, and one outside a loop follows that loop, so invocations reconverge
/// before either. Any other goes at the one branch that leads to it. A loop with many exits keeps
/// most of them inside.
class BlockPlaces {
public:
  using Blocks = llvm::SmallVector<llvm::BasicBlock *, 2>;

  BlockPlaces(llvm::DominatorTree &Dominators, const llvm::LoopInfo &Loops);

  Blocks afterLoop(llvm::BasicBlock *Header) const { return AfterLoop.lookup(Header); }
  Blocks afterBlock(llvm::BasicBlock *Block) const { return AfterBlock.lookup(Block); }
  bool isAtBranch(llvm::BasicBlock *Block) const { return AtBranch.contains(Block); }
  /// A count of blocks.
  unsigned dominatedBy(llvm::BasicBlock *Block) const { return Dominated.lookup(Block); }

  /// In `if (a || b) { ...; return; } rest`, the rest falls inside the scope that the join follows,
  /// so a row of these would nest. This puts it after the join, if it never leads there.
  void moveRestAfterFollowers(llvm::BasicBlock *Block);

private:
  void place(llvm::BasicBlock *Block);
  void moveExitsInside(const llvm::Loop &Left,
                       llvm::SmallVectorImpl<llvm::BasicBlock *> &Followers);
  llvm::BasicBlock *longestOf(llvm::ArrayRef<llvm::BasicBlock *> Choices) const;

  llvm::DominatorTree &Dominators;
  const llvm::LoopInfo &Loops;
  std::optional<llvm::DominanceFrontier> Frontiers;
  llvm::DenseMap<llvm::BasicBlock *, Blocks> AfterLoop;
  llvm::DenseMap<llvm::BasicBlock *, Blocks> AfterBlock;
  llvm::DenseSet<llvm::BasicBlock *> AtBranch;
  llvm::DenseSet<llvm::BasicBlock *> MovedUp;
  llvm::DenseMap<llvm::BasicBlock *, unsigned> Dominated;
  llvm::DenseSet<llvm::BasicBlock *> DominatesCollective;
};

} // namespace vkkc
