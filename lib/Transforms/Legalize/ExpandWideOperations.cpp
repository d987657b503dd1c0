#include "vkkc/Transforms/Legalize.h"

#include "Common/Division.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Support/DivisionByConstantInfo.h>
#include <llvm/Transforms/Utils/IntegerDivision.h>

using namespace llvm;

namespace vkkc {
namespace {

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

Division withRemainder(IRBuilderBase &B, Value *Quotient, Value *Dividend, Value *Divisor) {
  return {Quotient, B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor))};
}

Division divideDirectly(IRBuilderBase &B, Value *Dividend, Value *Divisor) {
  return withRemainder(B, B.CreateUDiv(Dividend, Divisor), Dividend, Divisor);
}

/// Of a float that is not negative, and below 2^64.
Value *wholePart(IRBuilderBase &B, Value *Real) {
  Type *Ty = Real->getType();
  Value *High =
      B.CreateUnaryIntrinsic(Intrinsic::trunc, B.CreateFMul(Real, ConstantFP::get(Ty, 0x1p-32)));
  Value *Low = B.CreateFSub(Real, B.CreateFMul(High, ConstantFP::get(Ty, 0x1p32)));
  auto Word = [&](Value *Part) {
    return B.CreateZExt(B.CreateFPToUI(Part, B.getInt32Ty()), B.getInt64Ty());
  };
  Value *Upper = B.CreateShl(Word(High), 32);
  return B.CreateOr(Upper, Word(Low));
}

/// For 64 bits. The roundings of an estimate add up to less than 2^-20, in whichever direction the
/// device rounds. With a margin of twice that it is never too large, and is right in 18 bits. So
/// four of them leave a remainder below twice the divisor.
Division divideByEstimates(IRBuilderBase &B, Value *Dividend, Value *Divisor) {
  Type *Float = B.getFloatTy();
  auto Roughly = [&](Value *Integer) {
    Value *High = B.CreateUIToFP(B.CreateTrunc(B.CreateLShr(Integer, 32), B.getInt32Ty()), Float);
    Value *Low = B.CreateUIToFP(B.CreateTrunc(Integer, B.getInt32Ty()), Float);
    return B.CreateFAdd(B.CreateFMul(High, ConstantFP::get(Float, 0x1p32)), Low);
  };
  Value *Inverse = B.CreateFDiv(ConstantFP::get(Float, 1 - 0x1p-19), Roughly(Divisor));
  Division Result{B.getInt64(0), Dividend};
  for (unsigned Round = 0; Round < 4; ++Round) {
    Value *Part = wholePart(B, B.CreateFMul(Roughly(Result.Remainder), Inverse));
    Result = {B.CreateAdd(Part, Result.Quotient),
              withRemainder(B, Part, Result.Remainder, Divisor).Remainder};
  }
  return correctOnce(B, Result, Divisor);
}

void expandDivisions(Function &Entry, const VariantPlan &Plan) {
  SmallVector<BinaryOperator *> BitByBit;
  auto InFull = [&](IRBuilderBase &B, Value *Dividend, Value *Divisor) {
    if (unsigned Bits = Divisor->getType()->getIntegerBitWidth(); Bits <= 64) {
      Value *Wide = B.CreateZExt(Dividend, B.getInt64Ty());
      Division Result = divideByEstimates(B, Wide, B.CreateZExt(Divisor, B.getInt64Ty()));
      return Division{B.CreateTrunc(Result.Quotient, Divisor->getType()),
                      B.CreateTrunc(Result.Remainder, Divisor->getType())};
    }
    BitByBit.push_back(B.Insert(BinaryOperator::CreateUDiv(Dividend, Divisor)));
    return withRemainder(B, BitByBit.back(), Dividend, Divisor);
  };
  // NVIDIA divides in a subroutine, even by a constant, and confuses the results of two calls.
  bool IsNative = Plan.Native.Int64 && !Plan.needs(Workaround::DivideInWords);
  for (ArrayRef<BinaryOperator *> Group : groupDivisions(Entry)) {
    if (Group[0]->getType()->getIntegerBitWidth() <= (IsNative ? 64 : 32))
      continue;
    if (auto *Known = dyn_cast<ConstantInt>(Group[0]->getOperand(1)); !Known || Known->isZero()) {
      replaceDivisions(Group, InFull, divideDirectly);
      continue;
    }
    replaceDivisions(Group, [](IRBuilderBase &B, Value *Dividend, Value *Divisor) {
      const APInt &Magnitude = cast<ConstantInt>(Divisor)->getValue();
      return withRemainder(B, divideByConstant(B, Dividend, Magnitude), Dividend, Divisor);
    });
  }
  for (BinaryOperator *Each : BitByBit)
    expandDivision(Each);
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
  Value *Whole = wholePart(B, B.CreateUnaryIntrinsic(Intrinsic::fabs, Real));
  Value *IsNegative = B.CreateFCmpOLT(Real, ConstantFP::getZero(Real->getType()));
  return B.CreateTrunc(negateIf(B, IsNegative, Whole), I.getType());
}

} // namespace

Error expandWideOperations(Function &Entry, const PassContext &Context) {
  expandDivisions(Entry, Context.Plan);
  for (CastInst *I : snapshot<CastInst>(Entry)) {
    if (!isa<SIToFPInst, UIToFPInst, FPToSIInst, FPToUIInst>(I))
      continue;
    bool MakesFloat = I->getType()->isFloatingPointTy();
    unsigned Bits = (MakesFloat ? I->getOperand(0) : I)->getType()->getIntegerBitWidth();
    if (Bits <= (Context.Plan.Native.Int64 ? 64 : 32))
      continue;
    if (Bits > 64)
      return errorAt(*I,
                     "a kernel cannot convert between floats and integers of more than 64 bits");
    IRBuilder<> B(I);
    replaceAndErase(I, MakesFloat ? toFloat(B, *I) : toInteger(B, *I));
  }
  return Error::success();
}

} // namespace vkkc
