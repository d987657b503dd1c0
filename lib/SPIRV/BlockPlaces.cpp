#include "BlockPlaces.h"

#include "vkkc/IR/Builtins.h"

#include <llvm/ADT/PostOrderIterator.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Each block that follows a loop costs a scope, and the values that it uses pass through the
/// scopes of all the others. That is quadratic where a loop has many checks.
constexpr size_t FewExits = 8;

/// Keeps the search linear where the nesting is real.
constexpr unsigned MaxStepsToRest = 64;

} // namespace

BlockPlaces::BlockPlaces(DominatorTree &Dominators, const LoopInfo &Loops)
    : Dominators(Dominators), Loops(Loops) {
  ReversePostOrderTraversal<Function *> Order(Dominators.getRoot()->getParent());
  for (BasicBlock *Block : drop_begin(Order))
    place(Block);
  for (const DomTreeNode *Node : post_order(Dominators.getRootNode())) {
    unsigned Size = ++Dominated[Node->getBlock()];
    if (Node->getIDom())
      Dominated[Node->getIDom()->getBlock()] += Size;
    if (any_of(*Node->getBlock(), isCollective) || any_of(*Node, [&](const DomTreeNode *Child) {
          return DominatesCollective.contains(Child->getBlock());
        }))
      DominatesCollective.insert(Node->getBlock());
  }
  for (auto &[Header, Followers] : AfterLoop)
    if (Followers.size() > FewExits)
      moveExitsInside(*Loops.getLoopFor(Header), Followers);
}

void BlockPlaces::place(BasicBlock *Block) {
  BasicBlock *Dominator = Dominators[Block]->getIDom()->getBlock();
  Loop *Left = nullptr;
  for (Loop *Around = Loops.getLoopFor(Dominator); Around && !Around->contains(Block);
       Around = Around->getParentLoop())
    Left = Around;
  if (Left)
    AfterLoop[Left->getHeader()].push_back(Block);
  else if (count_if(predecessors(Block),
                    [&](BasicBlock *From) { return !Dominators.dominates(Block, From); }) > 1)
    AfterBlock[Dominator].push_back(Block);
  else
    AtBranch.insert(Block);
}

/// Only a collective operation must wait for the others. The longest path does so for speed.
void BlockPlaces::moveExitsInside(const Loop &Left, SmallVectorImpl<BasicBlock *> &Followers) {
  BasicBlock *Longest = longestOf(Followers);
  DenseSet<BasicBlock *> Moved;
  auto IsInside = [&](BasicBlock *Block) { return Left.contains(Block) || Moved.contains(Block); };
  for (BasicBlock *Block : Followers) {
    if (Block == Longest || DominatesCollective.contains(Block))
      continue;
    BasicBlock *Dominator = Dominators[Block]->getIDom()->getBlock();
    if (Block->getSinglePredecessor())
      AtBranch.insert(Block);
    else if (Loops.getLoopFor(Dominator) == &Left && all_of(predecessors(Block), IsInside))
      AfterBlock[Dominator].push_back(Block);
    else
      continue;
    Moved.insert(Block);
  }
  erase_if(Followers, [&](BasicBlock *Block) { return Moved.contains(Block); });
}

BasicBlock *BlockPlaces::longestOf(ArrayRef<BasicBlock *> Choices) const {
  return *max_element(Choices, [&](BasicBlock *Left, BasicBlock *Right) {
    return dominatedBy(Left) < dominatedBy(Right);
  });
}

void BlockPlaces::moveRestAfterFollowers(BasicBlock *Block) {
  if (afterBlock(Block).empty())
    return;
  if (!Frontiers)
    Frontiers.emplace().analyze(Dominators);
  const Loop *Around = Loops.getLoopFor(Block);
  BasicBlock *Rest = Block;
  for (unsigned Step = 0; Step < MaxStepsToRest; ++Step) {
    BasicBlock *Parent = Rest;
    SmallVector<BasicBlock *> Children;
    for (const DomTreeNode *Child : Dominators[Parent]->children())
      if ((!Around || Around->contains(Child->getBlock())) && !MovedUp.contains(Child->getBlock()))
        Children.push_back(Child->getBlock());
    if (Children.empty())
      return;
    Rest = longestOf(Children);
    if (Dominated[Rest] <= ComfortableDepth)
      return;
    if (any_of(Frontiers->find(Rest)->second, [&](BasicBlock *Join) {
          return Join != Rest && Dominators.properlyDominates(Block, Join);
        }))
      continue;
    // One that follows an inner loop stays there, and a later one moves.
    if (!AtBranch.erase(Rest) && !is_contained(AfterBlock.lookup(Parent), Rest))
      continue;
    erase(AfterBlock[Parent], Rest);
    AfterBlock[Block].push_back(Rest);
    MovedUp.insert(Rest);
    return;
  }
}

} // namespace vkkc
