// Walks the dominator tree upwards. Where many edges leave a subtree for few targets, they all go
// to a new block instead, which chooses among the targets. The targets can use the subtree's values
// only through phis, so nothing else has to change.

#include "vkkc/Transforms/Calls.h"

#include "vkkc/IR/Builtins.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr size_t LeastEdges = 24, LeastEdgesForTarget = 4;

/// The operands of branches, by the blocks that they name.
using Edges = MapVector<BasicBlock *, SmallVector<Use *>>;

BasicBlock *sourceOf(const Use *Edge) { return cast<Instruction>(Edge->getUser())->getParent(); }

class Funnel {
public:
  Funnel(BasicBlock &Top, Edges &Leaving, const DominatorTree &Dominators)
      : Top(Top), Leaving(Leaving), Dominators(Dominators), B(Top.getContext()),
        Mouth(newBlock("funnel")) {}

  /// Leaves one edge for each target.
  void build() {
    for (auto &[Target, Into] : Leaving)
      for (Use *&Edge : Into)
        Sources.push_back(sourceOf(Edge = alone(Edge)));
    PHINode *Selector = newPhi(B.getInt32Ty());
    B.SetInsertPoint(Mouth);
    unsigned Number = 0, First = 0;
    for (auto &[Target, Into] : Leaving) {
      BasicBlock *Outlet = newBlock("outlet");
      for (PHINode &Phi : Target->phis())
        Phi.addIncoming(gather(Phi, First, Into.size()), Outlet);
      for (Use *Edge : Into) {
        Edge->set(Mouth);
        Selector->setIncomingValue(First++, B.getInt32(Number));
      }
      Into = {&BranchInst::Create(Target, Outlet)->getOperandUse(0)};
      if (Target == Leaving.back().first) {
        B.CreateBr(Outlet);
        break;
      }
      BasicBlock *Others = newBlock("");
      B.CreateCondBr(B.CreateICmpEQ(Selector, B.getInt32(Number++)), Outlet, Others);
      B.SetInsertPoint(Others);
    }
    if (Selector->use_empty())
      Selector->eraseFromParent();
  }

private:
  BasicBlock *newBlock(StringRef Name) {
    return BasicBlock::Create(Top.getContext(), Name, Top.getParent());
  }

  /// Gives one of two edges a block of its own, so that a phi can tell them apart.
  Use *alone(Use *Edge) {
    BasicBlock *From = sourceOf(Edge), *To = cast<BasicBlock>(*Edge);
    if (succ_size(From) == 1)
      return Edge;
    BasicBlock *Between = newBlock("");
    for (PHINode &Phi : To->phis())
      Phi.setIncomingBlock(Phi.getBasicBlockIndex(From), Between);
    Edge->set(Between);
    return &BranchInst::Create(To, Between)->getOperandUse(0);
  }

  PHINode *newPhi(Type *Ty) {
    PHINode *Made = PHINode::Create(Ty, Sources.size());
    Made->insertInto(Mouth, Mouth->begin());
    for (BasicBlock *From : Sources)
      Made->addIncoming(PoisonValue::get(Ty), From);
    return Made;
  }

  bool isKnownAtTop(Value *V) const {
    auto *I = dyn_cast<Instruction>(V);
    return !I || (Dominators[I->getParent()] && Dominators.dominates(I->getParent(), &Top));
  }

  /// Takes the values of Count sources out of Phi, and returns the one that stands for them.
  Value *gather(PHINode &Phi, unsigned First, unsigned Count) {
    SmallVector<Value *> Values;
    for (BasicBlock *From : ArrayRef(Sources).slice(First, Count))
      Values.push_back(Phi.removeIncomingValue(From, false));
    if (all_equal(Values) && isKnownAtTop(Values.front()))
      return Values.front();
    PHINode *Made = newPhi(Phi.getType());
    for (Value *Each : Values)
      Made->setIncomingValue(First++, Each);
    return Made;
  }

  BasicBlock &Top;
  Edges &Leaving;
  const DominatorTree &Dominators;
  IRBuilder<> B;
  BasicBlock *Mouth;
  SmallVector<BasicBlock *> Sources;
};

struct Subtree {
  Edges Leaving;
  /// A funnel could move it into a loop, where invocations are not together.
  bool HasCollective = false;
};

} // namespace

void funnelJumps(Function &Entry) {
  if (!Entry.hasOptSize() ||
      none_of(Entry, [](BasicBlock &Each) { return Each.hasNPredecessorsOrMore(2 * LeastEdges); }))
    return;
  DominatorTree Dominators(Entry);
  DenseMap<DomTreeNode *, Subtree> Done;
  for (DomTreeNode *Node : post_order(Dominators.getRootNode())) {
    BasicBlock *Top = Node->getBlock();
    Subtree Own{{}, any_of(*Top, isCollective)};
    for (Use &Operand : Top->getTerminator()->operands())
      if (auto *Target = dyn_cast<BasicBlock>(Operand))
        Own.Leaving[Target].push_back(&Operand);
    for (DomTreeNode *Child : Node->children()) {
      Own.HasCollective |= Done[Child].HasCollective;
      for (auto &[Target, Into] : Done[Child].Leaving)
        append_range(Own.Leaving[Target], Into);
      Done.erase(Child);
    }
    Own.Leaving.remove_if([&](const auto &Each) { return Dominators.dominates(Top, Each.first); });
    size_t Count = 0;
    for (const auto &Into : make_second_range(Own.Leaving))
      Count += Into.size();
    if (!Own.HasCollective &&
        Count >= std::max(LeastEdges, LeastEdgesForTarget * Own.Leaving.size()))
      Funnel(*Top, Own.Leaving, Dominators).build();
    Done[Node] = std::move(Own);
  }
}

} // namespace vkkc
