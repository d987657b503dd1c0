#include "vkkc/Transforms/Legalize.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace vkkc {

void chooseMatrixScope(Function &Entry, const PassContext &Context) {
  SmallVector<CallInst *> Questions = callsOf(Entry, Builtin::HasWorkgroupMatrices);
  if (Questions.empty())
    return;
  for (CallInst *Question : Questions)
    replaceAndErase(Question,
                    ConstantInt::get(Question->getType(), Context.Plan.Native.WorkgroupMatrices));
  // The answer may reach a branch through the phis that an earlier one leaves constant.
  do {
    for (BasicBlock &Block : Entry)
      SimplifyInstructionsInBlock(&Block);
  } while (removeUnreachableBlocks(Entry));
}

} // namespace vkkc
