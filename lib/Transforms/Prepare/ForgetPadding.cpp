#include "vkkc/Transforms/Prepare.h"

#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {

void forgetPadding(Module &M) {
  constexpr uint64_t MaxBytes = 4096;
  if (!M.getFunction("vkk.array.is_scheduled") && !M.getFunction("vkk.array.dispatch"))
    return;
  for (Function &F : M) {
    if (F.isDeclaration() || loopHeaders(F).empty())
      continue;
    for (IntrinsicInst *Start : snapshot<IntrinsicInst>(F)) {
      if (Start->getIntrinsicID() != Intrinsic::lifetime_start)
        continue;
      auto *Variable = dyn_cast<AllocaInst>(Start->getArgOperand(1));
      uint64_t Bytes = cast<ConstantInt>(Start->getArgOperand(0))->getZExtValue();
      if (!Variable || !Variable->getAllocatedType()->isStructTy() || Bytes > MaxBytes)
        continue;
      IRBuilder<> B(Start->getNextNode());
      B.CreateMemSet(Variable, UndefValue::get(B.getInt8Ty()), Bytes, Variable->getAlign());
    }
  }
}

} // namespace vkkc
