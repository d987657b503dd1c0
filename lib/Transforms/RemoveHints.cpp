#include "vkkc/Transforms/RemoveHints.h"

#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/MemoryBuiltins.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {

void removeHints(Function &Entry) {
  for (IntrinsicInst *Call : snapshot<IntrinsicInst>(Entry)) {
    switch (Call->getIntrinsicID()) {
    case Intrinsic::expect:
    case Intrinsic::expect_with_probability:
    case Intrinsic::annotation:
    case Intrinsic::ptr_annotation:
    case Intrinsic::launder_invariant_group:
    case Intrinsic::strip_invariant_group:
    case Intrinsic::arithmetic_fence:
    case Intrinsic::canonicalize: replaceAndErase(Call, Call->getArgOperand(0)); break;
    case Intrinsic::objectsize:
      replaceAndErase(Call, lowerObjectSizeCall(Call, Entry.getDataLayout(), nullptr, true));
      break;
    case Intrinsic::is_constant:
    case Intrinsic::invariant_start:
    case Intrinsic::stacksave:
      replaceAndErase(Call, Constant::getNullValue(Call->getType()));
      break;
    case Intrinsic::stackrestore:
    case Intrinsic::prefetch:
    case Intrinsic::donothing: Call->eraseFromParent(); break;
    default:
      if (Call->isAssumeLikeIntrinsic())
        Call->eraseFromParent();
    }
  }
  removeDeadCode(Entry);
}

} // namespace vkkc
