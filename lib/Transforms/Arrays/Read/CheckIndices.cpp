#include "Arrays/Read/CheckIndices.h"

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Read/CheckShapes.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc::arrays {

bool isPlainlyInBounds(const CallInst *Check) {
  const auto *Index = dyn_cast<ConstantInt>(Check->getArgOperand(0));
  const auto *Extent = dyn_cast<ConstantInt>(Check->getArgOperand(1));
  return Index && Extent && !Index->isNegative() && Index->getSExtValue() < Extent->getSExtValue();
}

void checkIndices(Function &Entry, Kernel &Description) {
  HostTranslator Host(Entry, Description);
  for (CallInst *Check : arrayCallsOf(Entry, ArrayBuiltin::Index)) {
    HostTranslator::Maybe Index = Host.of(Check->getArgOperand(0));
    HostTranslator::Maybe Extent = Host.of(Check->getArgOperand(1));
    HostTranslator::Maybe Runs = Host.reaches(Check->getParent());
    if (Index && Extent && Runs)
      require(Description, either(!*Runs, both(less(-1, *Index), less(*Index, *Extent))), *Check,
              "an index is out of bounds");
  }
}

void removeIndexChecks(Function &F) {
  for (CallInst *Call : snapshot<CallInst>(F))
    if (arrayBuiltinOf(Call) == ArrayBuiltin::Index)
      Call->eraseFromParent();
}

} // namespace vkkc::arrays
