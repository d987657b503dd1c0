#include "vkkc/Transforms/Legalize.h"

#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Support/DivisionByConstantInfo.h>
#include <llvm/Transforms/Utils/IntegerDivision.h>

using namespace llvm;

namespace vkkc {
namespace {

Value *negateIf(IRBuilderBase &B, Value *Condition, Value *V) {
  return B.CreateSelect(Condition, B.CreateNeg(V), V);
}

Value *divideByConstant(IRBuilderBase &B, Value *Dividend, const APInt &Divisor) {
  if (Divisor.isPowerOf2())
    return B.CreateLShr(Dividend, Divisor.logBase2());
  auto Plan = UnsignedDivisionByConstantInfo::get(Divisor);
  unsigned Bits = Divisor.getBitWidth();
  Value *Shifted = B.CreateZExt(B.CreateLShr(Dividend, Plan.PreShift), B.getIntNTy(2 * Bits));
  Value *High =
      B.CreateTrunc(B.CreateLShr(B.CreateMul(Shifted, B.getInt(Plan.Magic.zext(2 * Bits))), Bits),
                    Dividend->getType());
  if (Plan.IsAdd)
    High = B.CreateAdd(B.CreateLShr(B.CreateSub(Dividend, High), 1), High);
  return B.CreateLShr(High, Plan.PostShift);
}

/// Most 64-bit values are sizes and indices, and need only the device's 32-bit division.
Value *divideUnsigned(IRBuilderBase &B, Value *Dividend, Value *Divisor,
                      SmallVectorImpl<BinaryOperator *> &Long) {
  if (auto *Known = dyn_cast<ConstantInt>(Divisor); Known && !Known->isZero())
    return divideByConstant(B, Dividend, Known->getValue());
  Value *IsLong = B.CreateIsNotNull(B.CreateLShr(B.CreateOr(Dividend, Divisor), 32));
  Value *ShortDivisor =
      B.CreateSelect(IsLong, B.getInt32(1), B.CreateTrunc(Divisor, B.getInt32Ty()));
  Value *Short = B.CreateZExt(B.CreateUDiv(B.CreateTrunc(Dividend, B.getInt32Ty()), ShortDivisor),
                              Dividend->getType());
  BinaryOperator *Quotient =
      Long.emplace_back(B.Insert(BinaryOperator::CreateUDiv(Dividend, Divisor)));
  auto *Result = cast<Instruction>(B.CreateFreeze(Quotient));
  predicate(Quotient, IsLong, Short);
  B.SetInsertPoint(Result->getNextNode());
  return Result;
}

Value *divide(IRBuilderBase &B, Instruction &I, SmallVectorImpl<BinaryOperator *> &Long) {
  Value *Dividend = I.getOperand(0);
  Value *Divisor = I.getOperand(1);
  Value *Quotient = nullptr;
  if (I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem) {
    Value *Magnitude = negateIf(B, B.CreateIsNeg(Dividend), Dividend);
    Quotient = divideUnsigned(B, Magnitude, negateIf(B, B.CreateIsNeg(Divisor), Divisor), Long);
    Quotient = negateIf(B, B.CreateIsNeg(B.CreateXor(Dividend, Divisor)), Quotient);
  } else {
    Quotient = divideUnsigned(B, Dividend, Divisor, Long);
  }
  bool WantsQuotient = I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::UDiv;
  return WantsQuotient ? Quotient : B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor));
}

/// Rounds once: a double takes the sum of two exact halves, and a float takes the top 32 bits with
/// the rest folded into the lowest.
Value *unsignedToFloat(IRBuilderBase &B, Value *Integer, Type *Ty) {
  Value *High = B.CreateTrunc(B.CreateLShr(Integer, 32), B.getInt32Ty());
  Value *Low = B.CreateTrunc(Integer, B.getInt32Ty());
  if (Ty->isDoubleTy()) {
    Value *Upper = B.CreateFMul(B.CreateUIToFP(High, Ty), ConstantFP::get(Ty, 0x1p32));
    return B.CreateFAdd(Upper, B.CreateUIToFP(Low, Ty));
  }
  Value *Excess =
      B.CreateSub(B.getInt32(32), B.CreateBinaryIntrinsic(Intrinsic::ctlz, High, B.getFalse()));
  Value *Shift = B.CreateZExt(Excess, Integer->getType());
  Value *Top = B.CreateLShr(Integer, Shift);
  Value *IsInexact = B.CreateZExt(B.CreateICmpNE(B.CreateShl(Top, Shift), Integer), B.getInt32Ty());
  Value *Rounded = B.CreateUIToFP(B.CreateOr(B.CreateTrunc(Top, B.getInt32Ty()), IsInexact), Ty);
  return B.CreateFMul(Rounded,
                      B.CreateBitCast(B.CreateShl(B.CreateAdd(Excess, B.getInt32(127)), 23), Ty));
}

Value *toFloat(IRBuilderBase &B, Instruction &I) {
  Value *Integer = B.CreateIntCast(I.getOperand(0), B.getInt64Ty(), isa<SIToFPInst>(I));
  if (isa<UIToFPInst>(I))
    return unsignedToFloat(B, Integer, I.getType());
  Value *IsNegative = B.CreateIsNeg(Integer);
  Value *Magnitude = unsignedToFloat(B, negateIf(B, IsNegative, Integer), I.getType());
  return B.CreateSelect(IsNegative, B.CreateFNeg(Magnitude), Magnitude);
}

Value *toInteger(IRBuilderBase &B, Instruction &I) {
  Value *Real = I.getOperand(0)->getType()->isHalfTy()
                    ? B.CreateFPExt(I.getOperand(0), B.getFloatTy())
                    : I.getOperand(0);
  Type *Ty = Real->getType();
  Value *Magnitude = B.CreateUnaryIntrinsic(Intrinsic::fabs, Real);
  Value *High = B.CreateUnaryIntrinsic(Intrinsic::trunc,
                                       B.CreateFMul(Magnitude, ConstantFP::get(Ty, 0x1p-32)));
  Value *Low = B.CreateFSub(Magnitude, B.CreateFMul(High, ConstantFP::get(Ty, 0x1p32)));
  auto Word = [&](Value *Part) {
    return B.CreateZExt(B.CreateFPToUI(Part, B.getInt32Ty()), B.getInt64Ty());
  };
  Value *Upper = B.CreateShl(Word(High), 32);
  Value *Whole = B.CreateOr(Upper, Word(Low));
  return B.CreateTrunc(negateIf(B, B.CreateFCmpOLT(Real, ConstantFP::getZero(Ty)), Whole),
                       I.getType());
}

} // namespace

Error expandWideOperations(Function &Entry, const PassContext &Context) {
  SmallVector<BinaryOperator *> LongDivisions;
  for (Instruction *I : snapshot(Entry)) {
    if (!I->isIntDivRem() && !isa<SIToFPInst, UIToFPInst, FPToSIInst, FPToUIInst>(I))
      continue;
    bool MakesFloat = I->getType()->isFloatingPointTy();
    unsigned Bits = (MakesFloat ? I->getOperand(0) : I)->getType()->getIntegerBitWidth();
    // NVIDIA divides in a subroutine, and takes the results of two calls to be the same value.
    bool IsNative =
        Context.Plan.Native.Int64 && (!I->isIntDivRem() || isa<Constant>(I->getOperand(1)) ||
                                      !Context.Plan.needs(Workaround::DivideInWords));
    if (Bits <= (IsNative ? 64 : 32))
      continue;
    if (Bits > 64 && !I->isIntDivRem())
      return errorAt(*I,
                     "a kernel cannot convert between floats and integers of more than 64 bits");
    IRBuilder<> B(I);
    replaceAndErase(I, I->isIntDivRem() ? divide(B, *I, LongDivisions)
                       : MakesFloat     ? toFloat(B, *I)
                                        : toInteger(B, *I));
  }
  for (BinaryOperator *Division : LongDivisions)
    expandDivision(Division);
  return Error::success();
}

} // namespace vkkc
