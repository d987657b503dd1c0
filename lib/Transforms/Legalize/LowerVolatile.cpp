#include "vkkc/Transforms/Legalize.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {

void lowerVolatile(Function &Entry) {
  for (const Access &Each : accessesOf(Entry)) {
    if (!Each.isPlain() || !Each.I->isVolatile())
      continue;
    RootKind Kind = rootKind(Each.address().Root);
    bool IsWord = Each.type()->getScalarSizeInBits() == 32 && Each.alignment() >= 4;
    if (!IsWord || (Kind != RootKind::Buffer && Kind != RootKind::Shared))
      continue;
    IRBuilder<> B(Each.I);
    Value *Stored =
        Each.Writes ? B.CreateBitCast(Each.I->getOperand(0), B.getInt32Ty()) : B.getInt32(0);
    Value *Old = emitAtomic(B, Each.pointer(),
                            Each.Writes ? codes::operation::store : codes::operation::load,
                            codes::scope::device, Stored);
    if (Each.Reads)
      Each.I->replaceAllUsesWith(B.CreateBitCast(Old, Each.type()));
    Each.I->eraseFromParent();
  }
}

} // namespace vkkc
