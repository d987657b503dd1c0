#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/SwitchHiddenZeros.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {

void hideZeroTests(Function &Entry) {
  for (ICmpInst *Test : snapshot<ICmpInst>(Entry)) {
    if (!Test->isEquality() || !match(Test->getOperand(1), m_Zero()) ||
        !match(Test->getOperand(0), m_And(m_Value(), m_MaxSignedValue())))
      continue;
    Type *Bits = Test->getOperand(0)->getType();
    IRBuilder<> B(Test);
    if (Bits->isIntegerTy(32) || Bits->isIntegerTy(64))
      Test->setOperand(1, B.CreateZExt(emitZeroHiddenFrom(B, DriverSwitch::Lavapipe), Bits));
  }
}

} // namespace vkkc
