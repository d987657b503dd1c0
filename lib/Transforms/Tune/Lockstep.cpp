#include "Tune/Lockstep.h"

#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

using Blocks = SmallSetVector<BasicBlock *, 16>;

/// Those that follow Head and come before Join.
Blocks between(BasicBlock *Head, BasicBlock *Join) {
  Blocks Found;
  auto Follow = [&](BasicBlock *Block) {
    for (BasicBlock *Next : successors(Block))
      if (Next != Join)
        Found.insert(Next);
  };
  Follow(Head);
  for (size_t Index = 0; Index < Found.size(); ++Index)
    Follow(Found[Index]);
  return Found;
}

/// A block other than Head that leads inside.
BasicBlock *sideEntrance(BasicBlock *Head, const Blocks &Inside) {
  for (BasicBlock *Block : Inside)
    for (BasicBlock *From : predecessors(Block))
      if (From != Head && !Inside.contains(From))
        return From;
  return nullptr;
}

} // namespace

Lockstep::Lockstep(Function &F, ArrayRef<Instruction *> Seeds) : F(F) {
  for (Instruction *Seed : Seeds)
    Varying.add(Seed);
  for (Instruction &I : instructions(F))
    if (isa<AllocaInst>(I) || I.mayWriteToMemory())
      Varying.add(&I);
  // What a region computes varies, and may make another branch diverge.
  for (;;) {
    ReversePostOrderTraversal<Function *> Order(&F);
    auto Diverging = find_if(Order, [&](BasicBlock *Block) {
      return !runsInTurn(Block) && varies(Block->getTerminator());
    });
    if (Diverging == Order.end())
      return;
    isolate(*Diverging);
  }
}

void Lockstep::isolate(BasicBlock *Diverging) {
  DominatorTree Before(F);
  PostDominatorTree After(F);
  auto NextMeeting = [&](BasicBlock *Block) { return After[Block]->getIDom()->getBlock(); };
  BasicBlock *Head = Diverging;
  BasicBlock *Join = NextMeeting(Head);
  Blocks Inside;
  for (;;) {
    Inside = between(Head, Join);
    BasicBlock *Side = sideEntrance(Head, Inside);
    if (runsInTurn(Head) || Inside.contains(Head) || (Side && !Before.dominates(Head, Side))) {
      Head = Before[Head]->getIDom()->getBlock();
      Join = After.findNearestCommonDominator(Join, NextMeeting(Head));
    } else if (runsInTurn(Join) || Side) {
      Join = NextMeeting(Join);
    } else {
      break;
    }
  }

  erase_if(Regions, [&](const Region &Earlier) { return Inside.contains(Earlier.First); });
  BasicBlock *First = Head->splitBasicBlock(Head->getTerminator());
  Inside.insert(First);
  Blocks Leaving;
  for (BasicBlock *From : predecessors(Join))
    if (Inside.contains(From))
      Leaving.insert(From);
  Regions.push_back({First, SplitBlockPredecessors(Join, Leaving.getArrayRef(), "")});
  Inside.insert(Regions.back().Last);
  InTurn.insert(Inside.begin(), Inside.end());
  // Afresh, since the new phis stand between values that vary and their users.
  for (BasicBlock *Block : Inside) {
    for (Instruction &I : *Block) {
      Varying.erase(&I);
      Varying.add(&I);
    }
  }
}

Value *Lockstep::copyOf(Value *V, unsigned Copy) const {
  Value *Own = Copies.lookup({V, Copy});
  return Own ? Own : V;
}

void Lockstep::replicate(unsigned Count) {
  SmallVector<std::pair<Instruction *, unsigned>> Clones;
  for (BasicBlock *Block : to_vector(make_pointer_range(F)))
    for (unsigned Copy = 1; Copy < Count && runsInTurn(Block); ++Copy)
      Copies[{Block, Copy}] = BasicBlock::Create(F.getContext(), Block->getName(), &F);
  for (Instruction *I : snapshot(F)) {
    for (unsigned Copy = 1; Copy < Count && varies(I); ++Copy) {
      Instruction *Clone = I->clone();
      if (auto *Own = cast<BasicBlock>(copyOf(I->getParent(), Copy)); Own != I->getParent())
        Clone->insertInto(Own, Own->end());
      else
        Clone->insertAfter(cast<Instruction>(copyOf(I, Copy - 1)));
      Copies[{I, Copy}] = Clone;
      Clones.push_back({Clone, Copy});
    }
  }
  for (auto [Clone, Copy] : Clones)
    for (Use &Operand : Clone->operands())
      Operand = copyOf(Operand, Copy);
  for (auto [Original, Clone] : Copies) {
    auto [Block, Copy] = Original;
    if (auto *Own = dyn_cast<BasicBlock>(Clone))
      for (BasicBlock *From : predecessors(cast<BasicBlock>(Block)))
        Own->replacePhiUsesWith(From, cast<BasicBlock>(copyOf(From, Copy)));
  }

  for (auto [First, Last] : Regions) {
    auto *VeryLast = cast<BasicBlock>(copyOf(Last, Count - 1));
    Last->getSingleSuccessor()->replacePhiUsesWith(Last, VeryLast);
    for (unsigned Copy = 1; Copy < Count; ++Copy)
      cast<BasicBlock>(copyOf(Last, Copy - 1))
          ->getTerminator()
          ->setSuccessor(0, cast<BasicBlock>(copyOf(First, Copy)));
  }
}

} // namespace vkkc
