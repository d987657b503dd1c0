// An array kernel's control flow, and what the host can know of it.
//
// A loop is *stepped* if it has statements, or works out a shape. The function, and the body of
// each stepped loop, is a *level*: an acyclic graph of blocks, in which an inner loop is an edge
// from its preheader to its exit. A level's steps are listed once, in order, and each runs if its
// block is reached. The host tests as much of that condition as it knows, and the device the rest.
#pragma once

#include "vkkc/IR/HostTranslator.h"

#include <map>

namespace vkkc::arrays {

/// A condition. Host is 0 only if the condition is false, and 1 only if it is true where IsExact.
struct Reach {
  Expression Host = 1;
  bool IsExact = true;
};

/// The function must be as Optimizer::List::SingleExits leaves it. A phi in the header of a stepped
/// loop is a variable of the manifest, if the host can work out all its values.
class Flow final : public HostTranslator {
public:
  Flow(llvm::Function &Entry, const Kernel &Description);

  bool isStepped(const llvm::Loop *Around) const { return Stepped.contains(Around); }
  /// The innermost stepped loop around Block. Null stands for the function's level.
  llvm::Loop *levelOf(const llvm::BasicBlock *Block) const;
  bool isInScalarLoop(const llvm::BasicBlock *Block) const {
    return Loops.getLoopFor(Block) != levelOf(Block);
  }
  llvm::BasicBlock *startOf(const llvm::Loop *Level) const;
  /// Each comes after those that lead to it.
  llvm::ArrayRef<llvm::BasicBlock *> blocksOf(const llvm::Loop *Level) const {
    return Order.at(Level);
  }
  /// The loop that Block is the preheader of, or null.
  llvm::Loop *loopAfter(const llvm::BasicBlock *Block) const { return After.lookup(Block); }
  /// The loop that Block is the exit of, or null.
  llvm::Loop *loopBefore(const llvm::BasicBlock *Block) const { return Before.lookup(Block); }

  /// The first block of its level that runs exactly when Block does.
  llvm::BasicBlock *leaderOf(const llvm::BasicBlock *Block) const { return Leaders.lookup(Block); }
  /// Its nearest dominator in its level.
  llvm::BasicBlock *parentOf(const llvm::BasicBlock *Block) const;

  /// Whether a leader runs, given that its parent does.
  Reach link(llvm::BasicBlock *Leader);
  /// Whether Block runs, given that Dominator, of the same level, does.
  Reach within(llvm::BasicBlock *Block, llvm::BasicBlock *Dominator);
  Reach takesEdge(llvm::BasicBlock *From, llvm::BasicBlock *To, llvm::BasicBlock *Dominator);
  Reach inRound(llvm::BasicBlock *Block) { return within(Block, startOf(levelOf(Block))); }
  /// With the conditions of the loops around it. It is not exact in a loop that the device ends.
  Reach overall(llvm::BasicBlock *Block);
  /// Whether a round of a stepped loop is followed by another.
  Reach again(const llvm::Loop *Level);

  std::optional<unsigned> variableOf(const llvm::PHINode *Phi) const;

private:
  llvm::SmallVector<llvm::BasicBlock *, 2> nextInLevel(llvm::BasicBlock *Block) const;
  void orderLevel(const llvm::Loop *Level);
  void findVariables();
  Reach hasValue(llvm::Value *Condition, bool Wanted);
  Maybe translatePhi(llvm::PHINode &Phi) override;

  llvm::SmallPtrSet<const llvm::Loop *, 8> Stepped;
  llvm::DenseMap<const llvm::BasicBlock *, llvm::Loop *> After, Before;
  std::map<const llvm::Loop *, std::vector<llvm::BasicBlock *>> Order;
  llvm::DenseMap<const llvm::BasicBlock *, llvm::BasicBlock *> Leaders;
  llvm::DenseMap<const llvm::BasicBlock *, Reach> Links;
  std::vector<llvm::PHINode *> Variables;
};

/// Whether a loop around I must be one of the manifest's.
bool needsSteps(const llvm::Instruction &I);

} // namespace vkkc::arrays
