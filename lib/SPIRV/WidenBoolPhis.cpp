#include "vkkc/SPIRV/WidenBoolPhis.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/SetVector.h>

using namespace llvm;

namespace vkkc {
namespace {

SetVector<PHINode *> linkedFlags(Function &Entry) {
  SetVector<PHINode *> Found;
  auto AddNeighbours = [&](PHINode &Phi) {
    for (Value *Operand : Phi.incoming_values())
      if (auto *Other = dyn_cast<PHINode>(Operand))
        Found.insert(Other);
    for (User *Reader : Phi.users())
      if (auto *Other = dyn_cast<PHINode>(Reader))
        Found.insert(Other);
  };
  for (CallInst *Mark : callsOf(Entry, Builtin::LoopMerge))
    for (PHINode &Phi : Mark->getParent()->phis())
      if (Phi.getType()->isIntegerTy(1))
        AddNeighbours(Phi);
  for (size_t Index = 0; Index < Found.size(); ++Index)
    AddNeighbours(*Found[Index]);
  return Found;
}

} // namespace

void widenBoolPhis(Function &Entry) {
  SetVector<PHINode *> Flags = linkedFlags(Entry);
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
