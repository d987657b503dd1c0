#include "Legalize/LimbArithmetic.h"

#include "vkkc/IR/Builtins.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace vkkc {
namespace {

bool isZero(Value *V) { return PatternMatch::match(V, PatternMatch::m_Zero()); }

} // namespace

Limbs LimbArithmetic::binary(Instruction::BinaryOps Op, const Limbs &X, const Limbs &Y) {
  // Vulkan leaves its own signed remainder undefined for negative operands.
  if (Op == Instruction::SRem)
    return {B.CreateSub(X[0], B.CreateMul(B.CreateSDiv(X[0], Y[0]), Y[0]))};
  if (X.size() == 1 || Instruction::isBitwiseLogicOp(Op)) {
    Limbs Result;
    for (auto [Left, Right] : zip(X, Y))
      Result.push_back(B.CreateBinOp(Op, Left, Right));
    return Result;
  }
  if (Instruction::isShift(Op))
    return shift(Op, X, Y[0]);
  return Op == Instruction::Mul ? multiply(X, Y) : addOrSubtract(Op, X, Y);
}

Limbs LimbArithmetic::addOrSubtract(Instruction::BinaryOps Op, const Limbs &X, const Limbs &Y) {
  auto Carries = [&](Value *Left, Value *Right, Value *Result) {
    return Op == Instruction::Add ? B.CreateICmpULT(Result, Left) : B.CreateICmpULT(Left, Right);
  };
  Limbs Result;
  Value *Carry = B.getInt32(0);
  for (auto [Left, Right] : zip(X, Y)) {
    Value *Partial = B.CreateBinOp(Op, Left, Right);
    Value *Total = Result.emplace_back(B.CreateBinOp(Op, Partial, Carry));
    Value *First = Carries(Left, Right, Partial);
    Carry = B.CreateZExt(B.CreateOr(First, Carries(Partial, Carry, Total)), B.getInt32Ty());
  }
  return Result;
}

Limbs LimbArithmetic::multiply(const Limbs &X, const Limbs &Y) {
  Limbs Sum(X.size(), B.getInt32(0));
  for (size_t Row = 0; Row < X.size(); ++Row) {
    Limbs Low(X.size(), B.getInt32(0));
    Limbs High = Low;
    for (size_t At = Row; At < X.size(); ++At) {
      if (isZero(X[Row]) || isZero(Y[At - Row]))
        continue;
      Low[At] = B.CreateMul(X[Row], Y[At - Row]);
      if (At + 1 < X.size())
        High[At + 1] = emitBuiltin(B, Builtin::MultiplyHigh, B.getInt32Ty(), {X[Row], Y[At - Row]});
    }
    Sum = addOrSubtract(Instruction::Add, addOrSubtract(Instruction::Add, Sum, Low), High);
  }
  return Sum;
}

Limbs LimbArithmetic::shift(Instruction::BinaryOps Op, Limbs X, Value *Amount) {
  // From here on every shift is toward limb 0.
  bool IsLeft = Op == Instruction::Shl;
  Value *Fill = Op == Instruction::AShr ? B.CreateAShr(X.back(), 31) : B.getInt32(0);
  if (IsLeft)
    std::reverse(X.begin(), X.end());
  for (size_t Step = 1; Step < X.size(); Step *= 2) {
    Limbs Moved(X.begin() + Step, X.end());
    Moved.resize(X.size(), Fill);
    X = select(B.CreateIsNotNull(B.CreateAnd(Amount, 32 * Step)), Moved, X);
  }

  Value *Within = B.CreateAnd(Amount, 31);
  Instruction::BinaryOps Along = IsLeft ? Instruction::Shl : Instruction::LShr;
  Instruction::BinaryOps Against = IsLeft ? Instruction::LShr : Instruction::Shl;
  for (size_t At = 0; At + 1 < X.size() && !isZero(Within); ++At) {
    // In two steps, as a shift by 32 is undefined.
    Value *Entering = isa<Constant>(Within)
                          ? B.CreateBinOp(Against, X[At + 1], B.CreateSub(B.getInt32(32), Within))
                          : B.CreateBinOp(Against, B.CreateBinOp(Against, X[At + 1], B.getInt32(1)),
                                          B.CreateXor(Within, 31));
    X[At] = B.CreateOr(B.CreateBinOp(Along, X[At], Within), Entering);
  }
  X.back() = B.CreateBinOp(Op, X.back(), Within);
  if (IsLeft)
    std::reverse(X.begin(), X.end());
  return X;
}

Value *LimbArithmetic::compare(CmpInst::Predicate Relation, const Limbs &X, const Limbs &Y) {
  Value *Result = nullptr;
  for (size_t At = 0; At < X.size(); ++At) {
    Value *Here = B.CreateICmp(
        At + 1 == X.size() ? Relation : ICmpInst::getUnsignedPredicate(Relation), X[At], Y[At]);
    if (!Result)
      Result = Here;
    else if (ICmpInst::isEquality(Relation))
      Result = Relation == CmpInst::ICMP_EQ ? B.CreateAnd(Result, Here) : B.CreateOr(Result, Here);
    else
      Result = B.CreateSelect(B.CreateICmpEQ(X[At], Y[At]), Result, Here);
  }
  return Result;
}

Limbs LimbArithmetic::select(Value *Condition, const Limbs &Then, const Limbs &Else) {
  Limbs Result;
  for (auto [Chosen, Other] : zip(Then, Else))
    Result.push_back(B.CreateSelect(Condition, Chosen, Other));
  return Result;
}

} // namespace vkkc
