#include "vkkc/Transforms/Prepare.h"

#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {
namespace {

constexpr StringLiteral Narrowed = "vkk.narrowed";

/// Addresses are exact, and so are bit operations, which cost no more on two words.
bool isUserArithmetic(const BinaryOperator &I) {
  bool IsArithmetic =
      I.isIntDivRem() ||
      is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul}, I.getOpcode());
  bool IsPointerDifference = isa<PtrToIntOperator>(I.getOperand(0)) ||
                             (I.isIntDivRem() && isa<PossiblyExactOperator>(I) && I.isExact());
  return I.getType()->isIntegerTy(64) && IsArithmetic && !IsPointerDifference;
}

} // namespace

void narrowIntegers(Function &F) {
  if (isLibraryCode(F))
    return;
  for (BinaryOperator *Wide : snapshot<BinaryOperator>(F)) {
    if (!isUserArithmetic(*Wide))
      continue;
    Instruction::BinaryOps Op = Wide->getOpcode();
    bool IsSigned = Wide->isIntDivRem() ? Op == Instruction::SDiv || Op == Instruction::SRem
                                        : Wide->hasNoSignedWrap();
    IRBuilder<> B(Wide);
    Value *Left = B.CreateTrunc(Wide->getOperand(0), B.getInt32Ty());
    Value *Right = B.CreateTrunc(Wide->getOperand(1), B.getInt32Ty());
    Value *Result = B.CreateIntCast(B.CreateBinOp(Op, Left, Right), Wide->getType(), IsSigned);
    if (auto *Marked = dyn_cast<Instruction>(Result))
      Marked->setMetadata(Narrowed, MDNode::get(F.getContext(), {}));
    replaceAndErase(Wide, Result);
  }
}

void warnOfNarrowedIntegers(Function &F) {
  for (Instruction *I : snapshot(F))
    if (I->hasMetadata(Narrowed))
      warnAt(*I,
             "64-bit integer arithmetic loses precision: --narrow=i64 keeps only its low 32 bits");
}

} // namespace vkkc
