#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace vkkc {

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

private:
  void place(llvm::BasicBlock *Block);
  void moveExitsInside(const llvm::Loop &Left,
                       llvm::SmallVectorImpl<llvm::BasicBlock *> &Followers);

  llvm::DominatorTree &Dominators;
  const llvm::LoopInfo &Loops;
  llvm::DenseMap<llvm::BasicBlock *, Blocks> AfterLoop;
  llvm::DenseMap<llvm::BasicBlock *, Blocks> AfterBlock;
  llvm::DenseSet<llvm::BasicBlock *> AtBranch;
  llvm::DenseMap<llvm::BasicBlock *, unsigned> Dominated;
  llvm::DenseSet<llvm::BasicBlock *> DominatesCollective;
};

} // namespace vkkc
