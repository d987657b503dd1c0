// A value of an illegal width becomes limbs whose unused high bits are zero. An operation extends
// its operands by their sign if it needs to, works on whole limbs, and clears those bits again.

#include "vkkc/Transforms/Legalize.h"

#include "Legalize/LimbArithmetic.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {
namespace {

class Legalizer {
public:
  Legalizer(Function &Entry, bool HasInt64)
      : B(&Entry.front().front()), Math(B), HasInt64(HasInt64) {}

  void run(Function &Entry) {
    std::vector<Instruction *> Replaced;
    for (Instruction *I : snapshotInOrder(Entry)) {
      if (!needsRewriting(*I))
        continue;
      B.SetInsertPoint(I);
      Limbs Result = rewrite(*I);
      if (isIllegal(I->getType()))
        Split[I] = Result;
      else if (!I->getType()->isVoidTy())
        I->replaceAllUsesWith(Result.front());
      Replaced.push_back(I);
    }
    for (Instruction *I : Replaced)
      if (auto *Phi = dyn_cast<PHINode>(I))
        completePhi(*Phi);
    eraseTogether(Replaced);
    removeDeadCode(Entry);
  }

private:
  bool isIllegal(Type *Ty) const {
    return Ty->isIntegerTy() && !Ty->isIntegerTy(1) && !Ty->isIntegerTy(32) &&
           !(HasInt64 && Ty->isIntegerTy(64));
  }

  bool needsRewriting(Instruction &I) const {
    if (isa<GetElementPtrInst, AllocaInst, ExtractElementInst, InsertElementInst>(I))
      return false;
    auto Touches = [&](function_ref<bool(Type *)> Test) {
      return Test(I.getType()) ||
             any_of(I.operands(), [&](Value *V) { return Test(V->getType()); });
    };
    // A bool is not a number in SPIR-V.
    bool IsNumeric = isa<BinaryOperator, ICmpInst, CastInst>(I) && !I.isBitwiseLogicOp() &&
                     !isa<ZExtInst, SExtInst>(I);
    bool IsOnBool = IsNumeric && (I.getOperand(0)->getType()->isIntegerTy(1) ||
                                  (isa<CastInst>(I) && I.getType()->isIntegerTy(1)));
    return IsOnBool || I.getOpcode() == Instruction::SRem ||
           Touches([&](Type *Ty) { return isIllegal(Ty); });
  }

  unsigned limbBits(unsigned Bits) const { return HasInt64 && Bits > 32 && Bits <= 64 ? 64 : 32; }
  unsigned spareBits(unsigned Bits) const { return alignTo(Bits, limbBits(Bits)) - Bits; }

  Limbs limbs(Value *V) {
    unsigned Bits = V->getType()->getIntegerBitWidth();
    if (!isIllegal(V->getType()))
      return {Bits == 1 ? B.CreateZExt(V, B.getInt32Ty()) : V};
    if (!isa<Constant>(V))
      return Split.lookup(V);
    if (isa<ConstantExpr>(V))
      report_fatal_error("cannot legalize a constant expression");
    auto *Known = dyn_cast<ConstantInt>(V);
    APInt Number = (Known ? Known->getValue() : APInt(Bits, 0)).zext(Bits + spareBits(Bits));
    Limbs Result;
    for (unsigned Start = 0; Start < Bits; Start += limbBits(Bits))
      Result.push_back(B.getInt(Number.extractBits(limbBits(Bits), Start)));
    return Result;
  }

  Limbs extended(Value *V, bool IsSigned) {
    Limbs Result = limbs(V);
    unsigned Spare = spareBits(V->getType()->getIntegerBitWidth());
    if (!IsSigned || !Spare)
      return Result;
    Value *Word = SignedWords.lookup(V);
    Result.back() = Word ? Word : B.CreateAShr(B.CreateShl(Result.back(), Spare), Spare);
    return Result;
  }

  /// Clears the unused bits; a bool becomes one again.
  Limbs finish(Limbs Result, Type *Ty) {
    unsigned Bits = Ty->getIntegerBitWidth();
    if (spareBits(Bits))
      Result.back() = B.CreateAnd(
          Result.back(), APInt::getLowBitsSet(limbBits(Bits), limbBits(Bits) - spareBits(Bits)));
    return Bits == 1 ? Limbs{B.CreateIsNotNull(Result.back())} : Result;
  }

  Limbs resize(Limbs From, bool IsSigned, Type *To) {
    unsigned Bits = To->getIntegerBitWidth();
    if (limbBits(Bits) == 64 && From.size() == 1)
      return finish({B.CreateIntCast(From[0], B.getInt64Ty(), IsSigned)}, To);
    if (Value *Whole = From[0]; Whole->getType()->isIntegerTy(64))
      From = {B.CreateTrunc(Whole, B.getInt32Ty()),
              B.CreateTrunc(B.CreateLShr(Whole, 32), B.getInt32Ty())};
    From.resize(divideCeil(Bits, 32), IsSigned ? B.CreateAShr(From.back(), 31) : B.getInt32(0));
    if (limbBits(Bits) == 64) {
      Value *High = B.CreateShl(B.CreateZExt(From[1], B.getInt64Ty()), 32);
      From = {B.CreateOr(High, B.CreateZExt(From[0], B.getInt64Ty()))};
    }
    return finish(From, To);
  }

  Limbs reinterpret(Value *From, Type *To) {
    auto *Halves = FixedVectorType::get(B.getHalfTy(), 2);
    auto *Words = FixedVectorType::get(B.getInt32Ty(), 2);
    if (To->isHalfTy())
      return {B.CreateExtractElement(B.CreateBitCast(limbs(From)[0], Halves), B.getInt32(0))};
    if (From->getType()->isHalfTy())
      return {B.CreateBitCast(
          B.CreateInsertElement(Constant::getNullValue(Halves), From, B.getInt32(0)),
          B.getInt32Ty())};
    if (To->isIntegerTy()) {
      Value *Pair = B.CreateBitCast(From, Words);
      return {B.CreateExtractElement(Pair, B.getInt32(0)),
              B.CreateExtractElement(Pair, B.getInt32(1))};
    }
    Value *Pair = PoisonValue::get(Words);
    for (auto [Index, Word] : enumerate(limbs(From)))
      Pair = B.CreateInsertElement(Pair, Word, B.getInt32(Index));
    return {B.CreateBitCast(Pair, To)};
  }

  Limbs convert(CastInst &I) {
    Value *From = I.getOperand(0);
    Type *To = I.getType();
    switch (I.getOpcode()) {
    case Instruction::BitCast: return reinterpret(From, To);
    case Instruction::SIToFP:
    case Instruction::UIToFP:
      return {B.CreateCast(I.getOpcode(), extended(From, isa<SIToFPInst>(I))[0], To)};
    case Instruction::FPToSI:
    case Instruction::FPToUI:
      return finish(
          {B.CreateCast(I.getOpcode(), From, B.getIntNTy(limbBits(To->getIntegerBitWidth())))}, To);
    default:
      if (auto *Cut = dyn_cast<TruncInst>(&I);
          Cut && From->getType()->isIntegerTy(32) && !To->isIntegerTy(1)) {
        if (Cut->hasNoSignedWrap())
          SignedWords[&I] = From;
        if (Cut->hasNoUnsignedWrap())
          return {From};
      }
      return resize(extended(From, isa<SExtInst>(I)), isa<SExtInst>(I), To);
    }
  }

  Limbs rewrite(Instruction &I) {
    if (auto *Cast = dyn_cast<CastInst>(&I))
      return convert(*Cast);
    if (auto *Binary = dyn_cast<BinaryOperator>(&I)) {
      bool IsSigned = is_contained({Instruction::SDiv, Instruction::SRem, Instruction::AShr},
                                   Binary->getOpcode());
      Limbs Left = extended(I.getOperand(0), IsSigned);
      return finish(Math.binary(Binary->getOpcode(), Left,
                                extended(I.getOperand(1), IsSigned && !I.isShift())),
                    I.getType());
    }
    if (auto *Comparison = dyn_cast<ICmpInst>(&I)) {
      Limbs Left = extended(I.getOperand(0), Comparison->isSigned());
      return {Math.compare(Comparison->getPredicate(), Left,
                           extended(I.getOperand(1), Comparison->isSigned()))};
    }
    if (isa<SelectInst>(I))
      return Math.select(I.getOperand(0), limbs(I.getOperand(1)), limbs(I.getOperand(2)));
    if (isa<LoadInst>(I))
      return {B.CreateZExt(B.Insert(I.clone()), B.getInt32Ty())};
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      Value *Narrow =
          B.Insert(new TruncInst(limbs(I.getOperand(0))[0], I.getOperand(0)->getType()));
      return {B.CreateAlignedStore(Narrow, Store->getPointerOperand(), Store->getAlign())};
    }
    if (isa<FreezeInst>(I))
      return finish(map_to_vector<2>(limbs(I.getOperand(0)),
                                     [&](Value *Limb) { return B.CreateFreeze(Limb); }),
                    I.getType());
    if (!isa<PHINode>(I))
      report_fatal_error(Twine("cannot legalize the integers of '") + I.getOpcodeName() + "'");
    Limbs Phis;
    for (Value *Zero : limbs(Constant::getNullValue(I.getType())))
      Phis.push_back(B.CreatePHI(Zero->getType(), I.getNumOperands()));
    return Phis;
  }

  void completePhi(PHINode &Phi) {
    for (auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks()))
      for (auto [Part, Limb] : zip(limbs(&Phi), limbs(Incoming)))
        cast<PHINode>(Part)->addIncoming(Limb, From);
  }

  FoldingBuilder B;
  LimbArithmetic Math;
  bool HasInt64;
  DenseMap<Value *, Limbs> Split;
  /// The narrow values that were cut from a word which is their extension by the sign.
  DenseMap<Value *, Value *> SignedWords;
};

} // namespace

void legalizeIntegers(Function &Entry, const PassContext &Context) {
  Legalizer(Entry, Context.Plan.Native.Int64).run(Entry);
}

} // namespace vkkc
