#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {

void hideWideChoices(Function &Entry) {
  auto IsSum = [](const Value *V) { return isa<AddOperator, SubOperator>(V); };
  for (SelectInst *Choice : snapshot<SelectInst>(Entry)) {
    // As `a < b ? 0 : a - b`, or as `max(a, b) - b`.
    if (!Choice->getType()->isIntegerTy(64) ||
        (none_of(Choice->operand_values(), IsSum) && none_of(Choice->users(), IsSum)))
      continue;
    IRBuilder<> B(Choice);
    Choice->setCondition(B.CreateXor(Choice->getCondition(), B.CreateIsNotNull(emitHiddenZero(B))));
  }
}

} // namespace vkkc
