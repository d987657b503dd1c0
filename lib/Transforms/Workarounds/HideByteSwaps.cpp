#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

constexpr unsigned MaxSteps = 4;

/// Looks under masks, conversions and unions.
bool hasPiece(Value *V, function_ref<bool(Instruction &)> Is, unsigned Steps = MaxSteps) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Is(*I))
    return I != nullptr;
  return Steps > 0 && (I->isBitwiseLogicOp() || isa<ZExtInst, SExtInst, TruncInst>(I)) &&
         any_of(I->operand_values(),
                [&](Value *Operand) { return hasPiece(Operand, Is, Steps - 1); });
}

bool shiftsByAVariable(const Instruction &I) {
  return I.isShift() && none_of(I.operand_values(), IsaPred<Constant>);
}

bool mayRaiseAByte(Instruction &I) {
  return match(&I, m_Shl(m_Value(), m_SpecificInt(8))) ||
         match(&I, m_c_Mul(m_Value(), m_SpecificInt(256))) ||
         (I.getOpcode() == Instruction::Shl && shiftsByAVariable(I));
}

bool mayLowerAByte(Instruction &I) {
  return match(&I, m_Shr(m_Value(), m_SpecificInt(8))) ||
         match(&I, m_IDiv(m_Value(), m_SpecificInt(256))) ||
         (I.getOpcode() != Instruction::Shl && shiftsByAVariable(I));
}

bool mayBeAnything(Instruction &I) { return isa<PHINode, SelectInst, LoadInst>(I); }

bool maySwap(Value *High, Value *Low) {
  bool Lowers = hasPiece(Low, mayLowerAByte);
  if (hasPiece(High, mayRaiseAByte))
    return Lowers || hasPiece(Low, mayBeAnything);
  return Lowers && hasPiece(High, mayBeAnything);
}

void hideInUnion(BinaryOperator &Union) {
  if ((Union.getOpcode() != Instruction::Or && Union.getOpcode() != Instruction::Xor) ||
      Union.getType()->getScalarSizeInBits() < 16)
    return;
  Value *Left = Union.getOperand(0);
  Value *Right = Union.getOperand(1);
  IRBuilder<> B(&Union);
  if (maySwap(Left, Right) || maySwap(Right, Left))
    Union.setOperand(0, emitHidden(B, Left));
}

void hideInIntrinsic(IntrinsicInst &Call) {
  if (!Call.getType()->isIntegerTy(16))
    return;
  IRBuilder<> B(&Call);
  Value *First = Call.getArgOperand(0);
  if (Call.getIntrinsicID() == Intrinsic::bswap)
    replaceAndErase(&Call, B.CreateIntrinsic(Intrinsic::fshl, Call.getType(),
                                             {emitHidden(B, First), First, B.getInt16(8)}));
  else if (is_contained({Intrinsic::fshl, Intrinsic::fshr}, Call.getIntrinsicID()))
    Call.setArgOperand(0, emitHidden(B, First));
}

} // namespace

void hideByteSwaps(Function &Entry) {
  for (BinaryOperator *Union : snapshot<BinaryOperator>(Entry))
    hideInUnion(*Union);
  for (IntrinsicInst *Call : snapshot<IntrinsicInst>(Entry))
    hideInIntrinsic(*Call);
}

} // namespace vkkc
