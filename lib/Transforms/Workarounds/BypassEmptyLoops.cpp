#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Rewriting.h"

#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace vkkc {
namespace {

bool leadsToEmptyLoop(BasicBlock *Block) {
  for (SmallPtrSet<BasicBlock *, 4> Seen; Seen.insert(Block).second;) {
    if (!Block->getUniqueSuccessor() ||
        any_of(*Block, std::mem_fn(&Instruction::mayHaveSideEffects)))
      return false;
    Block = Block->getUniqueSuccessor();
  }
  return true;
}

} // namespace

void bypassEmptyLoops(Function &Entry) {
  bool HasChanged = false;
  for (BranchInst *Branch : snapshot<BranchInst>(Entry)) {
    for (unsigned Side = 0; Side < 2 && Branch->isConditional(); ++Side) {
      if (leadsToEmptyLoop(Branch->getSuccessor(Side))) {
        Branch->setCondition(ConstantInt::getBool(Entry.getContext(), Side == 1));
        HasChanged = true;
      }
    }
  }
  if (HasChanged)
    removeUnreachableBlocks(Entry);
}

} // namespace vkkc
