#include "vkkc/SPIRV/SeparateBoolPhis.h"

#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {

void separateBoolPhis(Function &Entry) {
  for (PHINode *Phi : snapshot<PHINode>(Entry)) {
    auto IsNeighbour = [&](const Use &Each) {
      auto *Other = dyn_cast<PHINode>(Each.getUser());
      return Other && Other->getParent() == Phi->getParent();
    };
    if (Phi->getType()->isIntegerTy(1) && any_of(Phi->uses(), IsNeighbour))
      Phi->replaceUsesWithIf(BinaryOperator::Create(Instruction::Or, Phi, Phi, "",
                                                    Phi->getParent()->getFirstInsertionPt()),
                             IsNeighbour);
  }
}

} // namespace vkkc
