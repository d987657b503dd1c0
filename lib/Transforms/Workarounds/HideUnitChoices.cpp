#include "vkkc/Transforms/Workarounds.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/SwitchHiddenZeros.h"

using namespace llvm;

namespace vkkc {
namespace {

/// Mesa's values have no types, so it takes a word with a float's bits for that float.
std::optional<APFloat> asFloat(const Value *V) {
  if (const auto *Real = dyn_cast<ConstantFP>(V))
    return Real->getValue();
  const auto *Bits = dyn_cast<ConstantInt>(V);
  if (!Bits || Bits->getBitWidth() < 32)
    return std::nullopt;
  return APFloat(Bits->getBitWidth() == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble(),
                 Bits->getValue());
}

bool isUnitBesideOppositeZero(const Use &Operand) {
  std::optional<APFloat> Unit = asFloat(Operand);
  return Unit && abs(*Unit).isExactlyValue(1) &&
         any_of(Operand.getUser()->operand_values(), [&](const Value *Other) {
           std::optional<APFloat> Zero = asFloat(Other);
           return Zero && Zero->isZero() && Zero->isNegative() != Unit->isNegative();
         });
}

Value *hide(IRBuilderBase &B, Value *Unit) {
  auto Hidden = [&](Value *Integer) {
    Value *Zero = emitZeroHiddenFrom(B, DriverSwitch::Mesa);
    return B.CreateXor(Integer, B.CreateZExtOrTrunc(Zero, Integer->getType()));
  };
  if (Unit->getType()->isIntegerTy())
    return Hidden(Unit);
  Value *Whole = B.getInt32(cast<ConstantFP>(Unit)->isNegative() ? -1 : 1);
  return B.CreateSIToFP(Hidden(Whole), Unit->getType());
}

} // namespace

void hideUnitChoices(Function &Entry) {
  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  DenseMap<Value *, Value *> Hidden;
  for (Instruction *I : snapshot(Entry)) {
    // The driver makes selects of phis.
    if (!isa<SelectInst, PHINode>(I))
      continue;
    for (Use &Operand : I->operands()) {
      if (!isUnitBesideOppositeZero(Operand))
        continue;
      Value *&Same = Hidden[Operand];
      Operand = Same = Same ? Same : hide(B, Operand);
    }
  }
}

} // namespace vkkc
