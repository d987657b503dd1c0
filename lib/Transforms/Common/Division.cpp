#include "Common/Division.h"

#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

Division divideByWidth(IRBuilderBase &B, Value *Dividend, Value *Divisor, DivisionMethod InWords,
                       DivisionMethod InFull) {
  Type *Wide = Dividend->getType(), *Word = B.getInt32Ty();
  // To branch on poison would be undefined, where to divide it is not.
  Value *IsLong =
      B.CreateFreeze(B.CreateIsNotNull(B.CreateLShr(B.CreateOr(Dividend, Divisor), 32)));
  Instruction *Next = &*B.GetInsertPoint(), *LongEnd = nullptr, *ShortEnd = nullptr;
  SplitBlockAndInsertIfThenElse(IsLong, Next, &LongEnd, &ShortEnd);
  B.SetInsertPoint(LongEnd);
  Division Long = InFull(B, Dividend, Divisor);
  B.SetInsertPoint(ShortEnd);
  Value *Low = B.CreateTrunc(Dividend, Word);
  Division Short = InWords(B, Low, B.CreateTrunc(Divisor, Word));
  Short = {B.CreateZExt(Short.Quotient, Wide), B.CreateZExt(Short.Remainder, Wide)};
  B.SetInsertPoint(Next);
  auto Join = [&](Value *Division::*Part) {
    PHINode *Either = B.CreatePHI(Wide, 2);
    Either->addIncoming(Long.*Part, LongEnd->getParent());
    Either->addIncoming(Short.*Part, ShortEnd->getParent());
    return Either;
  };
  return {Join(&Division::Quotient), Join(&Division::Remainder)};
}

} // namespace

bool isSignedDivision(const Instruction &I) {
  return I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
}

Value *negateIf(IRBuilderBase &B, Value *Condition, Value *V) {
  return Condition == B.getFalse() ? V : B.CreateSelect(Condition, B.CreateNeg(V), V);
}

std::vector<SmallVector<BinaryOperator *, 2>> groupDivisions(Function &F) {
  std::vector<BinaryOperator *> All = snapshot<BinaryOperator>(F);
  erase_if(All, [](BinaryOperator *I) { return !I->isIntDivRem(); });
  if (All.empty())
    return {};
  DominatorTree Dominators(F);
  std::vector<SmallVector<BinaryOperator *, 2>> Groups;
  DenseMap<std::tuple<Value *, Value *, unsigned>, size_t> Latest;
  for (BinaryOperator *I : All) {
    auto [Found, IsNew] =
        Latest.try_emplace({I->getOperand(0), I->getOperand(1), isSignedDivision(*I)});
    if (IsNew || !Dominators.dominates(Groups[Found->second].front(), I)) {
      Found->second = Groups.size();
      Groups.emplace_back();
    }
    Groups[Found->second].push_back(I);
  }
  return Groups;
}

void replaceDivisions(ArrayRef<BinaryOperator *> Group, DivisionMethod Divide,
                      DivisionMethod InWords) {
  BinaryOperator &First = *Group.front();
  auto WithSigns = [&](IRBuilderBase &B, Value *Dividend, Value *Divisor) {
    auto IsNegative = [&](Value *V) {
      bool MayBe = isSignedDivision(First) && !isKnownNonNegative(V, First.getDataLayout());
      return MayBe ? B.CreateIsNeg(V) : B.getFalse();
    };
    Value *NegatesDividend = IsNegative(Dividend), *NegatesDivisor = IsNegative(Divisor);
    Dividend = negateIf(B, NegatesDividend, Dividend);
    auto [Quotient, Remainder] = Divide(B, Dividend, negateIf(B, NegatesDivisor, Divisor));
    return Division{negateIf(B, B.CreateXor(NegatesDividend, NegatesDivisor), Quotient),
                    negateIf(B, NegatesDividend, Remainder)};
  };
  IRBuilder<> B(&First);
  Value *Dividend = First.getOperand(0), *Divisor = First.getOperand(1);
  auto [Quotient, Remainder] = InWords ? divideByWidth(B, Dividend, Divisor, InWords, WithSigns)
                                       : WithSigns(B, Dividend, Divisor);
  for (BinaryOperator *I : Group)
    replaceAndErase(I, is_contained({Instruction::SDiv, Instruction::UDiv}, I->getOpcode())
                           ? Quotient
                           : Remainder);
}

Division correctOnce(IRBuilderBase &B, Division Estimate, Value *Divisor) {
  Value *IsShort = B.CreateICmpUGE(Estimate.Remainder, Divisor);
  return {B.CreateAdd(Estimate.Quotient, B.CreateZExt(IsShort, Divisor->getType())),
          B.CreateSelect(IsShort, B.CreateSub(Estimate.Remainder, Divisor), Estimate.Remainder)};
}

} // namespace vkkc
