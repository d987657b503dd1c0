#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

/// Whether V may be a shift by Amount, or a row of them that the driver would join.
bool mayShiftBy(Value *V, uint64_t Amount) {
  Value *Shifted = nullptr;
  const APInt *Known = nullptr;
  uint64_t Step = 0;
  if (match(V, m_Shl(m_Value(Shifted), m_APInt(Known))))
    Step = Known->getLimitedValue();
  else if (match(V, m_c_Mul(m_Value(Shifted), m_Power2(Known))))
    Step = Known->logBase2();
  else
    // Unrolling or specializing can make the amount a constant.
    return match(V, m_Shl(m_Value(), m_Value()));
  return Step == Amount || (Step < Amount && mayShiftBy(Shifted, Amount - Step));
}

} // namespace

void hideSignedShifts(Function &Entry) {
  for (BinaryOperator *Shift : snapshot<BinaryOperator>(Entry)) {
    if (!Shift->getType()->isIntOrIntVectorTy(64) || !mayShiftBy(Shift, 31))
      continue;
    bool IsSecond = Shift->getOpcode() == Instruction::Mul && isa<Constant>(Shift->getOperand(0));
    Use &Shifted = Shift->getOperandUse(IsSecond ? 1 : 0);
    IRBuilder<> B(Shift);
    if (!isKnownNonNegative(Shifted, Entry.getDataLayout()))
      Shifted = emitHidden(B, Shifted);
  }
}

} // namespace vkkc
