#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/SetVector.h>

using namespace llvm;

namespace vkkc {
namespace {

/// The bool phis of loops' headers, and the phis that are linked to them.
SetVector<PHINode *> loopFlags(Function &Entry) {
  SetVector<PHINode *> Found;
  for (CallInst *Mark : callsOf(Entry, Builtin::LoopMerge))
    for (PHINode &Phi : Mark->getParent()->phis())
      if (Phi.getType()->isIntegerTy(1))
        Found.insert(&Phi);
  for (size_t Index = 0; Index < Found.size(); ++Index) {
    for (Value *Operand : Found[Index]->incoming_values())
      if (auto *Other = dyn_cast<PHINode>(Operand))
        Found.insert(Other);
    for (User *Reader : Found[Index]->users())
      if (auto *Other = dyn_cast<PHINode>(Reader))
        Found.insert(Other);
  }
  return Found;
}

} // namespace

void widenBoolPhis(Function &Entry) {
  SetVector<PHINode *> Flags = loopFlags(Entry);
  IRBuilder<> B(Entry.getContext());
  DenseMap<Value *, Value *> Words;
  for (PHINode *Flag : Flags) {
    B.SetInsertPoint(Flag);
    Words[Flag] = B.CreatePHI(B.getInt32Ty(), Flag->getNumIncomingValues(), Flag->getName());
  }
  for (PHINode *Flag : Flags) {
    for (auto [Incoming, From] : zip(Flag->incoming_values(), Flag->blocks())) {
      if (!Words.contains(Incoming)) {
        if (auto *Source = dyn_cast<Instruction>(Incoming))
          B.SetInsertPoint(Source->getNextNode());
        Value *Word = B.CreateZExt(Incoming, B.getInt32Ty());
        Words[Incoming] = Word;
      }
      cast<PHINode>(Words[Flag])->addIncoming(Words[Incoming], From);
    }
  }
  for (PHINode *Flag : Flags) {
    B.SetInsertPoint(Flag->getParent(), Flag->getParent()->getFirstInsertionPt());
    Flag->replaceUsesWithIf(B.CreateIsNotNull(Words[Flag]),
                            [](Use &Each) { return !isa<PHINode>(Each.getUser()); });
  }
  eraseTogether(SmallVector<Instruction *>(Flags.begin(), Flags.end()));
}

} // namespace vkkc
