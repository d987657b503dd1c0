#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Dependents.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

/// The values that the driver may be able to trace to one of 64 bits.
Dependents fromWideValues(Function &Entry) {
  Dependents Found;
  for (Instruction &I : instructions(Entry))
    if (I.getType()->getScalarSizeInBits() == 64 || builtinOf(&I) == Builtin::MultiplyHigh)
      Found.add(&I);
  // It forwards stores to loads.
  if (!Found.empty())
    for (const Access &Each : accessesOf(Entry))
      if (Each.Reads && !isReadOnly(Each.address().Root))
        Found.add(Each.I);
  return Found;
}

/// As 0 or 1, or as 0 or -1.
bool extractsOneBit(const Instruction &I) {
  if (!I.isShift() && !I.isIntDivRem() && I.getOpcode() != Instruction::And)
    return false;
  const DataLayout &Layout = I.getDataLayout();
  return computeKnownBits(&I, Layout).countMaxActiveBits() == 1 ||
         ComputeMaxSignificantBits(&I, Layout) == 1;
}

/// Unrolling or specializing can make the mask 1, or the divisor 2.
bool mayLeaveOneBit(const Instruction &I) {
  return (I.getOpcode() == Instruction::And || I.getOpcode() == Instruction::URem) &&
         none_of(I.operand_values(), IsaPred<Constant>);
}

bool comesFrom(const Value *V, const Value *Source, unsigned Steps) {
  return V == Source || (Steps > 0 && isa<BinaryOperator, CastInst>(V) &&
                         any_of(cast<User>(V)->operand_values(), [&](const Value *Operand) {
                           return comesFrom(Operand, Source, Steps - 1);
                         }));
}

/// As in `x - x / 2 * 2`, which is how a signed remainder is printed, or in `(x & 3) ^ (x & 2)`.
bool mayCancelHighBits(const Instruction &I) {
  auto Cancels = [](const Value *Part, const Value *Whole) {
    if (const auto *Masked = dyn_cast<BinaryOperator>(Whole);
        Masked && match(Masked, m_And(m_Value(), m_Constant())))
      Whole = Masked->getOperand(0);
    return (isa<MulOperator, ShlOperator>(Part) || match(Part, m_And(m_Value(), m_Value()))) &&
           !isa<Constant>(Whole) && comesFrom(Part, Whole, 4);
  };
  return (I.getOpcode() == Instruction::Sub || I.getOpcode() == Instruction::Xor) &&
         (Cancels(I.getOperand(0), I.getOperand(1)) || Cancels(I.getOperand(1), I.getOperand(0)));
}

bool isFactor(const Use &Each) {
  const User *By = Each.getUser();
  return isa<MulOperator>(By) || (isa<CastInst>(By) && any_of(By->uses(), isFactor));
}

} // namespace

void hideLowBits(Function &Entry) {
  std::vector<Instruction *> InOrder = snapshotInOrder(Entry);
  Dependents Wide = fromWideValues(Entry);
  for (Instruction *I : InOrder) {
    if (!Wide.contains(I) || !I->getType()->isIntegerTy() || I->getType()->isIntegerTy(1))
      continue;
    if (extractsOneBit(*I) || mayCancelHighBits(*I))
      hideFromUses(*I, [](const Use &Each) { return !isa<ICmpInst>(Each.getUser()); });
    else if (mayLeaveOneBit(*I))
      hideFromUses(*I, isFactor);
  }
}

} // namespace vkkc
