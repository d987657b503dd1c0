#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {
namespace {

bool isSum(const Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  return I && (I->getOpcode() == Instruction::FAdd || I->getOpcode() == Instruction::FSub);
}

/// A product that is needed for itself too would be computed twice.
bool isFusable(const Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  return I && I->getOpcode() == Instruction::FMul && all_of(I->users(), isSum);
}

} // namespace

void allowFastMath(Function &Entry) {
  // Not `nnan` or `ninf`: with them one NaN makes the whole program undefined, not only its result.
  FastMathFlags Flags = FastMathFlags::getFast();
  Flags.setNoNaNs(false);
  Flags.setNoInfs(false);
  for (Instruction *I : snapshot(Entry)) {
    // LLVM would turn `(a / b) * x` into `(a * x) / b`, and so move a division into a loop.
    Flags.setAllowReassoc(I->getOpcode() != Instruction::FDiv);
    if (isa<FPMathOperator>(I))
      I->setFastMathFlags(Flags);
  }
}

void contractArithmetic(Function &Entry) {
  std::vector<std::pair<Instruction *, unsigned>> Sums;
  for (Instruction *I : snapshot(Entry))
    if (isSum(I) && (isFusable(I->getOperand(0)) || isFusable(I->getOperand(1))))
      Sums.emplace_back(I, isFusable(I->getOperand(1)) ? 1 : 0);

  for (auto [Sum, ProductAt] : Sums) {
    IRBuilder<> B(Sum);
    auto *Product = cast<Instruction>(Sum->getOperand(ProductAt));
    Value *Factor = Product->getOperand(0);
    Value *Addend = Sum->getOperand(1 - ProductAt);
    if (Sum->getOpcode() == Instruction::FSub) {
      Value *&Subtracted = ProductAt == 1 ? Factor : Addend;
      Subtracted = B.CreateFNeg(Subtracted);
    }
    replaceAndErase(Sum, B.CreateIntrinsic(Sum->getType(), Intrinsic::fmuladd,
                                           {Factor, Product->getOperand(1), Addend}, Sum));
  }
  removeDeadCode(Entry);
}

} // namespace vkkc
