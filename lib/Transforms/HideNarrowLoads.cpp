#include "vkkc/Transforms/HideNarrowLoads.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {

void hideNarrowLoads(Function &Entry) {
  for (CastInst *Word : snapshot<CastInst>(Entry)) {
    unsigned Bits = Word->getSrcTy()->getScalarSizeInBits();
    if (!isa<ZExtInst, BitCastInst>(Word) || !Word->getType()->isIntegerTy(32) ||
        (Bits != 8 && Bits != 16))
      continue;
    auto IsArithmetic = [](const Use &Each) {
      return !isa<TruncInst, UIToFPInst, SIToFPInst, BitCastInst>(Each.getUser());
    };
    if (none_of(Word->uses(), IsArithmetic))
      continue;
    IRBuilder<> B(Word->getNextNode());
    Value *Hidden = B.CreateAdd(Word, emitHiddenZero(B));
    Word->replaceUsesWithIf(
        Hidden, [&](const Use &Each) { return Each.getUser() != Hidden && IsArithmetic(Each); });
  }
}

} // namespace vkkc
