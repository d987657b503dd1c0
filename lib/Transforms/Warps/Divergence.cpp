#include "Warps/Divergence.h"

#include "Warps/Emit.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace vkkc::warps {
namespace {

bool variesByItself(Instruction &I, Races Loads) {
  if (builtinOf(&I) == Builtin::Input) {
    using enum codes::id_kind;
    return is_contained({global_id, local_id, subgroup_lane, subgroup_id},
                        constantOperand<codes::id_kind>(cast<CallInst>(I), 0));
  }
  if (auto *Load = dyn_cast<LoadInst>(&I); Load && Loads == Races::Possible) {
    const Value *Root = getUnderlyingObject(Load->getPointerOperand(), 0);
    if (!isa<AllocaInst>(Root) && !isReadOnly(Root) && !staysInBounds(Root))
      return true;
  }
  return I.isVolatile() || builtinOf(&I) == Builtin::Atomic || isWarpOperation(I);
}

/// The optimizer makes such a phi when it computes on each path what one of them already did.
bool isSameOnEveryPath(const PHINode &Phi) {
  auto *First = dyn_cast<Instruction>(Phi.getIncomingValue(0));
  return all_of(Phi.incoming_values(), [&](const Value *Other) {
    const auto *Computed = dyn_cast<Instruction>(Other);
    return Other == Phi.getIncomingValue(0) ||
           (First && Computed && !isa<PHINode>(First) && !First->mayReadOrWriteMemory() &&
            First->isIdenticalToWhenDefined(Computed));
  });
}

} // namespace

SetVector<BasicBlock *> blocksBetween(BasicBlock *Start, BasicBlock *End) {
  SetVector<BasicBlock *> Blocks;
  auto Follow = [&](BasicBlock *From) {
    for (BasicBlock *Next : successors(From))
      if (Next != End)
        Blocks.insert(Next);
  };
  Follow(Start);
  for (size_t Index = 0; Index < Blocks.size(); ++Index)
    Follow(Blocks[Index]);
  return Blocks;
}

Divergence::Divergence(Function &Entry, Races Loads) : Above(Entry), Below(Entry), Loops(Above) {
  for (Instruction &I : instructions(Entry))
    if (variesByItself(I, Loads))
      mark(&I);
  while (!Work.empty()) {
    Value *V = Work.pop_back_val();
    // A private array's contents vary, and with them all that is loaded from it.
    if (auto *I = dyn_cast<Instruction>(V)) {
      if (I->isTerminator() && !Controlled.contains(I->getParent()))
        markControlled(I->getParent());
      else if (std::optional<Access> Memory = Access::of(*I); Memory && Memory->Writes)
        mark(dyn_cast<AllocaInst>(getUnderlyingObject(Memory->pointer(), 0)));
    }
    for (User *Dependent : V->users())
      mark(Dependent);
  }
}

void Divergence::mark(Value *V) {
  if (V && Varying.insert(V).second)
    Work.push_back(V);
}

void Divergence::markControlled(BasicBlock *Start) {
  auto MarkPhis = [&](BasicBlock *Block) {
    for (PHINode &Phi : Block->phis())
      if (!isSameOnEveryPath(Phi))
        mark(&Phi);
  };
  Span Inside = controlledBy(Start, Start);
  if (Inside.End)
    MarkPhis(Inside.End);
  for (BasicBlock *Block : Inside.Blocks) {
    if (!Controlled.insert(Block).second)
      continue;
    MarkPhis(Block);
    // Invocations may run these at different times, or not at all.
    for (Instruction &I : *Block)
      if (Access::of(I))
        mark(&I);
  }
}

bool Divergence::diverges(const BasicBlock *Block) const {
  const Instruction *Branch = Block->getTerminator();
  return Branch->getNumSuccessors() > 1 && (Varying.contains(Branch) || Controlled.contains(Block));
}

BasicBlock *Divergence::after(BasicBlock *Block) const {
  return Below.getNode(Block)->getIDom()->getBlock();
}

Span Divergence::controlledBy(BasicBlock *Start, BasicBlock *AtLeast) const {
  BasicBlock *End = after(Start);
  End = End && AtLeast ? Below.findNearestCommonDominator(End, AtLeast) : nullptr;
  while (true) {
    Span Found{Start, End, blocksBetween(Start, End)};
    const Loop *Round = End ? Loops.getLoopFor(End) : nullptr;
    while (Round && !Found.Blocks.contains(Round->getHeader()))
      Round = Round->getParentLoop();
    if (!Round)
      return Found;
    // Some get to the end a round later than others.
    while (End && Round->contains(End))
      End = after(End);
  }
}

Span Divergence::enclose(Span Inner) const {
  auto IsEnteredFromOutside = [&](BasicBlock *Block) {
    return Block == Inner.Start || any_of(predecessors(Block), [&](BasicBlock *From) {
             return From != Inner.Start && !Inner.Blocks.contains(From);
           });
  };
  while (any_of(Inner.Blocks, IsEnteredFromOutside))
    Inner = controlledBy(Above.getNode(Inner.Start)->getIDom()->getBlock(), Inner.End);
  return Inner;
}

} // namespace vkkc::warps
