#include "Structure/BlockPlaces.h"

#include "vkkc/IR/Builtins.h"

#include <llvm/ADT/PostOrderIterator.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Each block that follows a loop costs a scope, and the values that it uses pass through the
/// scopes of all the others. That is quadratic where a loop has many checks.
constexpr size_t FewExits = 8;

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
  BasicBlock *Longest = *max_element(Followers, [&](BasicBlock *One, BasicBlock *Other) {
    return dominatedBy(One) < dominatedBy(Other);
  });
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

} // namespace vkkc
