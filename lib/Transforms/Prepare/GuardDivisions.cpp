#include "vkkc/Transforms/Prepare.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {

void guardDivisions(Function &F, const PassContext &Context) {
  for (BinaryOperator *Division : snapshot<BinaryOperator>(F)) {
    if (!Division->isIntDivRem())
      continue;
    Value *Dividend = Division->getOperand(0);
    Value *Divisor = Division->getOperand(1);
    if (auto *Known = dyn_cast<ConstantInt>(Divisor);
        Known && !Known->isZero() && !Known->isMinusOne())
      continue;

    IRBuilder<> B(Division);
    if (Context.Options.CheckDivide) {
      Value *IsZero = B.CreateIsNull(Divisor);
      enterIf(B, IsZero->getType()->isVectorTy() ? B.CreateOrReduce(IsZero) : IsZero);
      emitReport(B, "integer division by zero");
      B.SetInsertPoint(Division);
    }
    Instruction::BinaryOps Op = Division->getOpcode();
    Value *One = ConstantInt::get(Division->getType(), 1);
    bool IsSigned = Op == Instruction::SDiv || Op == Instruction::SRem;
    Value *IsSpecial =
        IsSigned ? B.CreateICmpULE(B.CreateAdd(Divisor, One), One) : B.CreateIsNull(Divisor);
    // Dividing by 1 leaves the remainder 0, and for 0 and -1 the quotient wanted is the product.
    Value *Result = B.CreateBinOp(Op, Dividend, B.CreateSelect(IsSpecial, One, Divisor));
    if (Op == Instruction::SDiv || Op == Instruction::UDiv)
      Result = B.CreateSelect(IsSpecial, B.CreateMul(Dividend, Divisor), Result);
    replaceAndErase(Division, Result);
  }
}

} // namespace vkkc
