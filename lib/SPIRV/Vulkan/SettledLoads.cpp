#include "Vulkan/SettledLoads.h"

#include "MemoryOrder.h"
#include "vkkc/IR/Memory.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace vkkc {
namespace {

/// An instruction's epoch is the last one before it that synchronizes, or the block where paths
/// with different ones met. So nothing synchronizes between a value and a use with the same epoch.
DenseMap<const Instruction *, const Value *> epochsOf(Function &Entry) {
  DenseMap<const Instruction *, const Value *> Epochs;
  DenseSet<const BasicBlock *> Meetings{&Entry.getEntryBlock()};
  ReversePostOrderTraversal<Function *> Order(&Entry);
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (BasicBlock *Block : Order) {
      const Value *Epoch = nullptr;
      for (BasicBlock *From : predecessors(Block))
        if (const Value *Given = Epochs.lookup(From->getTerminator()))
          Epoch = !Epoch || Epoch == Given ? Given : Block;
      if (Epoch == Block)
        Meetings.insert(Block);
      if (Meetings.contains(Block))
        Epoch = Block;
      for (Instruction &I : *Block) {
        Epoch = synchronizes(I) ? &I : Epoch;
        Changed |= std::exchange(Epochs[&I], Epoch) != Epoch;
      }
    }
  }
  return Epochs;
}

bool isPassedOnOrShared(Instruction &I) {
  std::optional<Access> Memory = Access::of(I);
  if (Memory && Memory->Writes)
    return isSharedArray(cast<User>(Memory->pointer())->getOperand(0));
  return !I.isTerminator();
}

} // namespace

bool synchronizes(const Instruction &I) {
  return builtinOf(&I) == Builtin::Barrier || builtinOf(&I) == Builtin::SubgroupBarrier ||
         orderOf(I) != codes::order::relaxed;
}

DenseSet<const Instruction *> findSettledLoads(Function &Entry) {
  DenseMap<const Instruction *, const Value *> Epochs = epochsOf(Entry);
  SetVector<const Instruction *> Lasting;
  for (Instruction &I : instructions(Entry))
    for (Use &Each : I.uses()) {
      auto *By = cast<Instruction>(Each.getUser());
      auto *Phi = dyn_cast<PHINode>(By);
      Instruction *At = Phi ? Phi->getIncomingBlock(Each)->getTerminator() : By;
      if (Epochs.lookup(At) != Epochs.lookup(&I) || !isPassedOnOrShared(*By))
        Lasting.insert(&I);
    }
  // A driver may put off the work on a value until its use.
  for (size_t Next = 0; Next < Lasting.size(); ++Next)
    for (const Value *Operand : Lasting[Next]->operand_values())
      if (const auto *Source = dyn_cast<Instruction>(Operand))
        Lasting.insert(Source);

  DenseSet<const Instruction *> Settled;
  for (Instruction &I : instructions(Entry))
    if (isa<LoadInst>(I) && !Lasting.contains(&I))
      Settled.insert(&I);
  return Settled;
}

} // namespace vkkc
