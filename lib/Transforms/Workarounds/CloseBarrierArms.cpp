#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

/// The highest block above `Block` that the entry does not always lead to.
BasicBlock *outermostArm(BasicBlock *Block, const DominatorTree &Above,
                         const PostDominatorTree &Below) {
  BasicBlock *Arm = nullptr;
  for (const DomTreeNode *Node = Above.getNode(Block);
       Node && !Below.dominates(Node->getBlock(), Above.getRoot()); Node = Node->getIDom())
    Arm = Node->getBlock();
  return Arm;
}

} // namespace

void closeBarrierArms(Function &Entry) {
  DominatorTree Above(Entry);
  PostDominatorTree Below(Entry);
  MapVector<BasicBlock *, Instruction *> Arms;
  for (Instruction *I : snapshot(Entry))
    if (builtinOf(I) == Builtin::Barrier)
      if (BasicBlock *Arm = outermostArm(I->getParent(), Above, Below))
        Arms[Arm] = I;

  for (auto [Arm, Barrier] : Arms) {
    SmallVector<BasicBlock *> Inside;
    Above.getDescendants(Arm, Inside);
    SmallSetVector<BasicBlock *, 4> Last;
    SmallSetVector<BasicBlock *, 1> Joins;
    for (BasicBlock *Block : Inside) {
      for (BasicBlock *Next : successors(Block)) {
        if (!Above.dominates(Arm, Next)) {
          Last.insert(Block);
          Joins.insert(Next);
        }
      }
    }
    // Invocations that leave for different places could not meet at one barrier.
    if (Joins.size() == 1) {
      BasicBlock *End = SplitBlockPredecessors(Joins[0], Last.getArrayRef(), "", &Above);
      Barrier->clone()->insertBefore(End->getTerminator());
    }
  }
}

} // namespace vkkc
