// Emulated warps move in step, so one that waits for another would keep it from getting on.

#include "vkkc/Transforms/Warps.h"

#include "Warps/Emit.h"
#include "vkkc/IR/Dependents.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace vkkc {
namespace {

/// A flag is read, or a lock is tried. A compare-exchange that expects what it last read is
/// neither: it ends by itself.
bool looksAtSharedFlag(const Access &Each) {
  if (!Each.Reads || !isSharedArray(Each.address().Root))
    return false;
  return Each.isPlain() ? Each.I->isVolatile() : isa<Constant>(Each.I->getOperand(AtomicExpected));
}

/// Whether an atomic can leave the word as it finds it round after round, unlike a counter's.
bool makesNoProgress(const Access &Each) {
  if (Each.isPlain())
    return !Each.Writes;
  using enum codes::operation;
  auto Op = constantOperand<codes::operation>(cast<CallInst>(*Each.I), AtomicOp);
  auto *Operand = dyn_cast<Constant>(Each.I->getOperand(AtomicValue));
  return is_contained({load, exchange, compare_exchange, bit_or}, Op) ||
         (Operand && Operand->isNullValue());
}

/// The access that a cycle repeats, if nothing but another invocation can end the cycle.
Instruction *awaitedBy(const Cycle &Round) {
  Instruction *Flag = nullptr;
  Dependents OnFlag;
  for (BasicBlock *Block : Round.blocks()) {
    for (Instruction &I : *Block) {
      std::optional<Access> Memory = Access::of(I);
      if (warps::isBarrier(I) || (Memory && !makesNoProgress(*Memory)))
        return nullptr;
      if (Memory && looksAtSharedFlag(*Memory))
        OnFlag.add(Flag = &I);
    }
  }
  // Only within the cycle, since a loop around it has counters of its own.
  SetVector<const User *> Carried;
  for (PHINode &Phi : Round.getHeader()->phis())
    Carried.insert(&Phi);
  for (size_t Index = 0; Index < Carried.size(); ++Index)
    for (const User *Next : Carried[Index]->users())
      if (Round.contains(cast<Instruction>(Next)->getParent()))
        Carried.insert(Next);
  SmallVector<BasicBlock *> Exits;
  Round.getExitingBlocks(Exits);
  auto Waits = [&](BasicBlock *Exit) {
    return OnFlag.contains(Exit->getTerminator()) && !Carried.contains(Exit->getTerminator());
  };
  return !Exits.empty() && all_of(Exits, Waits) ? Flag : nullptr;
}

} // namespace

Error checkEmulation(Function &Entry) {
  for (Instruction &I : instructions(Entry))
    if (isMatrixOperation(builtinOf(&I)))
      return errorAt(I, "a warp with matrices cannot be emulated");
  CycleInfo Cycles;
  Cycles.compute(Entry);
  for (Cycle *Outermost : Cycles.toplevel_cycles())
    for (Cycle *Round : depth_first(Outermost))
      if (Instruction *Flag = awaitedBy(*Round))
        return errorAt(*Flag, "this loop waits for another thread of the block, which an emulated "
                              "warp cannot do; use a barrier");
  return Error::success();
}

} // namespace vkkc
