#include "vkkc/Transforms/Legalize.h"

#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

class Expander {
public:
  Expander(IntrinsicInst &Call, const VariantPlan &Plan)
      : Call(Call), Plan(Plan), B(&Call), X(Call.arg_empty() ? nullptr : Call.getArgOperand(0)),
        Y(Call.arg_size() > 1 ? Call.getArgOperand(1) : nullptr), Ty(X ? X->getType() : nullptr),
        Bits(X ? Ty->getScalarSizeInBits() : 0) {}

  /// The call itself if the device has it, and null if it is unknown.
  Value *expand() {
    bool IsWord = Call.getType()->isIntegerTy(32);
    switch (Call.getIntrinsicID()) {
    case Intrinsic::fabs:
    case Intrinsic::floor:
    case Intrinsic::ceil:
    case Intrinsic::trunc:
    case Intrinsic::roundeven:
    case Intrinsic::sqrt:
    case Intrinsic::fma:
    case Intrinsic::exp2:
    case Intrinsic::log2:
    case Intrinsic::sin:
    case Intrinsic::cos:
    case Intrinsic::minnum:
    case Intrinsic::maxnum: return &Call;
    case Intrinsic::rint:
    case Intrinsic::nearbyint: return B.CreateUnaryIntrinsic(Intrinsic::roundeven, X);
    case Intrinsic::fmuladd:
      return B.CreateIntrinsic(Ty, Intrinsic::fma, {X, Y, Call.getArgOperand(2)}, &Call);
    case Intrinsic::ldexp:
      // Only the optimizer's own form of the device's exp2 gets this far.
      return B.CreateFMul(X, B.CreateUnaryIntrinsic(Intrinsic::exp2, B.CreateSIToFP(Y, Ty)));
    case Intrinsic::copysign: return copySign();
    case Intrinsic::is_fpclass: return isInClass(FPClassTest(cast<ConstantInt>(Y)->getZExtValue()));
    case Intrinsic::smin:
    case Intrinsic::smax:
    case Intrinsic::umin:
    case Intrinsic::umax: return IsWord ? &Call : extreme(cast<MinMaxIntrinsic>(Call));
    case Intrinsic::abs:
      // PoCL's instruction takes its result to be positive, which for the lowest integer it is not.
      return IsWord && (cast<ConstantInt>(Y)->isOne() || !Plan.needs(Workaround::ExpandAbs))
                 ? &Call
                 : B.CreateSelect(B.CreateIsNeg(X), B.CreateNeg(X), X);
    case Intrinsic::ctpop:
    case Intrinsic::ctlz:
    case Intrinsic::cttz: return IsWord ? &Call : countBits();
    case Intrinsic::bitreverse: return IsWord ? &Call : reverseBits();
    case Intrinsic::bswap: return swapBytes();
    case Intrinsic::fshl:
    case Intrinsic::fshr: return funnelShift();
    case Intrinsic::scmp:
    case Intrinsic::ucmp: return threeWay(Call.getIntrinsicID() == Intrinsic::scmp);
    default:
      return isa<BinaryOpIntrinsic>(Call) ? checkedArithmetic(cast<BinaryOpIntrinsic>(Call))
                                          : nullptr;
    }
  }

private:
  Value *constant(uint64_t Number) { return ConstantInt::get(Ty, Number); }
  Value *word(unsigned Index) {
    return B.CreateZExtOrTrunc(B.CreateLShr(X, 32ULL * Index), B.getInt32Ty());
  }
  unsigned words() const { return divideCeil(Bits, 32); }
  Value *bitsOf(Value *Real) { return B.CreateBitCast(Real, B.getIntNTy(Bits)); }

  Value *extreme(MinMaxIntrinsic &Which) {
    if (Bits > 32)
      return B.CreateSelect(B.CreateICmp(Which.getPredicate(), X, Y), X, Y);
    auto Widen = [&](Value *V) { return B.CreateIntCast(V, B.getInt32Ty(), Which.isSigned()); };
    Value *Left = Widen(X);
    return B.CreateTrunc(B.CreateBinaryIntrinsic(Which.getIntrinsicID(), Left, Widen(Y)), Ty, "",
                         !Which.isSigned(), Which.isSigned());
  }

  Value *copySign() {
    APInt Sign = APInt::getSignMask(Bits);
    Value *Magnitude = B.CreateAnd(bitsOf(X), ~Sign);
    return B.CreateBitCast(B.CreateOr(Magnitude, B.CreateAnd(bitsOf(Y), Sign)), Ty);
  }

  /// From the bits, which no device flushes or assumes finite.
  Value *isInClass(FPClassTest Wanted) {
    const fltSemantics &Format = Ty->getFltSemantics();
    APInt One(Bits, 1);
    APInt Infinity = APFloat::getInf(Format).bitcastToAPInt();
    const std::pair<FPClassTest, APInt> Starts[] = {
        {fcZero, APInt(Bits, 0)},
        {fcSubnormal, One},
        {fcNormal, APFloat::getSmallestNormalized(Format).bitcastToAPInt()},
        {fcInf, Infinity},
        {fcSNan, Infinity + 1},
        {fcQNan, APFloat::getQNaN(Format).bitcastToAPInt()},
        {fcNone, APInt::getSignMask(Bits)}};
    Value *Magnitude = B.CreateAnd(bitsOf(X), ~APInt::getSignMask(Bits));
    Value *Result = B.getFalse();
    for (size_t First = 0, End = 1; End < std::size(Starts); First = End++) {
      FPClassTest Asked = Wanted & Starts[First].first;
      if (Asked == fcNone)
        continue;
      bool HasBothSigns = Asked == Starts[First].first;
      while (HasBothSigns && End + 1 < std::size(Starts) &&
             (Wanted & Starts[End].first) == Starts[End].first)
        ++End;
      Value *Matches = B.CreateICmpULT(B.CreateSub(Magnitude, B.getInt(Starts[First].second)),
                                       B.getInt(Starts[End].second - Starts[First].second));
      if (!HasBothSigns)
        Matches = B.CreateAnd(Matches, Asked & fcNegative ? B.CreateIsNeg(bitsOf(X))
                                                          : B.CreateIsNotNeg(bitsOf(X)));
      Result = B.CreateOr(Matches, Result);
    }
    return Result;
  }

  Value *countBits() {
    Intrinsic::ID Which = Call.getIntrinsicID();
    Value *Count = B.getInt32(Which == Intrinsic::ctpop ? 0 : Bits);
    for (unsigned Step = 0; Step < words(); ++Step) {
      // The word that decides comes last.
      unsigned Index = Which == Intrinsic::cttz ? words() - 1 - Step : Step;
      Value *Word = word(Index);
      if (Which == Intrinsic::ctpop) {
        Count = B.CreateAdd(Count, B.CreateUnaryIntrinsic(Which, Word));
        continue;
      }
      Value *Skipped = B.getInt32(Which == Intrinsic::cttz ? 32 * Index : Bits - 32 * (Index + 1));
      Value *Within = B.CreateAdd(B.CreateBinaryIntrinsic(Which, Word, B.getFalse()), Skipped);
      Count = B.CreateSelect(B.CreateIsNotNull(Word), Within, Count);
    }
    return B.CreateZExtOrTrunc(Count, Ty);
  }

  Value *reverseBits() {
    Type *Padded = B.getIntNTy(32 * words());
    Value *Result = ConstantInt::get(Padded, 0);
    for (unsigned Index = 0; Index < words(); ++Index) {
      Value *Word =
          B.CreateZExt(B.CreateUnaryIntrinsic(Intrinsic::bitreverse, word(Index)), Padded);
      Result = B.CreateOr(B.CreateShl(Word, 32ULL * (words() - 1 - Index)), Result);
    }
    return B.CreateTrunc(B.CreateLShr(Result, 32 * words() - Bits), Ty);
  }

  Value *swapBytes() {
    Value *Result = constant(0);
    for (unsigned Shift = 0; Shift < Bits; Shift += 8)
      Result = B.CreateOr(B.CreateShl(B.CreateAnd(B.CreateLShr(X, Shift), 255), Bits - 8 - Shift),
                          Result);
    return Result;
  }

  /// Each word of the result is the high word of one shift, which devices have an instruction for.
  Value *funnelShiftInWords(unsigned Left) {
    auto Join = [&](Value *High, Value *Low) {
      return B.CreateOr(B.CreateShl(B.CreateZExt(High, Ty), 32), B.CreateZExt(Low, Ty));
    };
    auto HighWord = [&](Value *V) { return B.CreateTrunc(B.CreateLShr(V, 32), B.getInt32Ty()); };
    Value *Middle = Join(B.CreateTrunc(X, B.getInt32Ty()), HighWord(Y));
    Value *High = HighWord(B.CreateShl(Left < 32 ? X : Middle, Left % 32));
    return Join(High, HighWord(B.CreateShl(Left < 32 ? Middle : Y, Left % 32)));
  }

  /// The other half shifts in two steps, as a shift by the whole width is undefined.
  Value *funnelShift() {
    Value *Raw = Call.getArgOperand(2);
    Value *Amount =
        isPowerOf2_32(Bits) ? B.CreateAnd(Raw, Bits - 1) : B.CreateURem(Raw, constant(Bits));
    Value *Rest = B.CreateSub(constant(Bits - 1), Amount);
    bool IsLeft = Call.getIntrinsicID() == Intrinsic::fshl;
    if (auto *Known = dyn_cast<ConstantInt>(Amount); Known && Bits == 64 && !Known->isZero())
      return funnelShiftInWords(IsLeft ? Known->getZExtValue() : 64 - Known->getZExtValue());
    // Drivers know this form of a rotation.
    if (X == Y && Bits == 32) {
      Value *Back = B.CreateAnd(B.CreateNeg(Raw), Bits - 1);
      Value *High = B.CreateShl(X, IsLeft ? Amount : Back);
      return B.CreateOr(High, B.CreateLShr(X, IsLeft ? Back : Amount));
    }
    auto TwoSteps = [&](Instruction::BinaryOps Op, Value *V) {
      if (isa<ConstantInt>(Amount) && !cast<ConstantInt>(Amount)->isZero())
        return B.CreateBinOp(Op, V, B.CreateAdd(Rest, constant(1)));
      return B.CreateBinOp(Op, B.CreateBinOp(Op, V, constant(1)), Rest);
    };
    Value *High = IsLeft ? B.CreateShl(X, Amount) : TwoSteps(Instruction::Shl, X);
    return B.CreateOr(High, IsLeft ? TwoSteps(Instruction::LShr, Y) : B.CreateLShr(Y, Amount));
  }

  Value *threeWay(bool IsSigned) {
    Value *Above =
        B.CreateZExt(IsSigned ? B.CreateICmpSGT(X, Y) : B.CreateICmpUGT(X, Y), Call.getType());
    return B.CreateSub(Above, B.CreateZExt(IsSigned ? B.CreateICmpSLT(X, Y) : B.CreateICmpULT(X, Y),
                                           Call.getType()));
  }

  Value *overflows(Instruction::BinaryOps Op, bool IsSigned, Value *Wrapped) {
    if (Op == Instruction::Mul) {
      auto Widen = [&](Value *V) { return B.CreateIntCast(V, B.getIntNTy(2 * Bits), IsSigned); };
      Value *Left = Widen(X);
      Value *Exact = B.CreateMul(Left, Widen(Y));
      return B.CreateICmpNE(Exact, Widen(Wrapped));
    }
    if (!IsSigned)
      return Op == Instruction::Add ? B.CreateICmpULT(Wrapped, X) : B.CreateICmpULT(X, Y);
    Value *Flipped = B.CreateXor(Wrapped, X);
    return B.CreateIsNeg(
        B.CreateAnd(Flipped, Op == Instruction::Add ? B.CreateXor(Wrapped, Y) : B.CreateXor(X, Y)));
  }

  Value *checkedArithmetic(BinaryOpIntrinsic &Checked) {
    Instruction::BinaryOps Op = Checked.getBinaryOp();
    Value *Wrapped = B.CreateBinOp(Op, X, Y);
    Value *Overflows = overflows(Op, Checked.isSigned(), Wrapped);
    if (isa<WithOverflowInst>(Checked)) {
      for (User *U : make_early_inc_range(Call.users()))
        replaceAndErase(cast<Instruction>(U),
                        cast<ExtractValueInst>(U)->getIndices()[0] ? Overflows : Wrapped);
      return PoisonValue::get(Call.getType());
    }
    Value *Limit =
        Checked.isSigned()
            ? B.CreateXor(B.CreateAShr(X, Bits - 1), APInt::getSignedMaxValue(Bits))
            : B.getInt(Op == Instruction::Add ? APInt::getMaxValue(Bits) : APInt(Bits, 0));
    return B.CreateSelect(Overflows, Limit, Wrapped);
  }

  IntrinsicInst &Call;
  const VariantPlan &Plan;
  IRBuilder<> B;
  Value *X;
  Value *Y;
  Type *Ty;
  unsigned Bits;
};

} // namespace

Error expandIntrinsics(Function &Entry, const PassContext &Context) {
  for (IntrinsicInst *Call : snapshot<IntrinsicInst>(Entry)) {
    Value *Expanded = Expander(*Call, Context.Plan).expand();
    if (!Expanded)
      return errorAt(*Call, "'" + Intrinsic::getBaseName(Call->getIntrinsicID()) +
                                "' is not supported in a kernel");
    if (Expanded != Call)
      replaceAndErase(Call, Expanded);
  }
  return Error::success();
}

} // namespace vkkc
