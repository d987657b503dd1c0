#include "vkkc/IR/HostArithmetic.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/CheckedArithmetic.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace vkkc {
namespace {

using Op = Expression::Op;

std::optional<int64_t> foldConstants(Op Operator, int64_t A, int64_t B) {
  switch (Operator) {
  case Op::Add: return llvm::checkedAdd(A, B);
  case Op::Sub: return llvm::checkedSub(A, B);
  case Op::Mul: return llvm::checkedMul(A, B);
  case Op::Div: return B > 0 ? std::optional(A / B) : std::nullopt;
  case Op::CeilDiv: return B > 0 ? std::optional(A / B + (A % B > 0 ? 1 : 0)) : std::nullopt;
  case Op::Min: return std::min(A, B);
  case Op::Max: return std::max(A, B);
  case Op::Equal: return A == B;
  case Op::Less: return A < B;
  case Op::And: return A & B;
  case Op::Or: return A | B;
  case Op::ShiftRight: return A >> std::clamp<int64_t>(B, 0, 63);
  default: return std::nullopt;
  }
}

/// Whether Part is one of the operands of a chain of Operator.
bool hasTerm(const Expression &Chain, Op Operator, const Expression &Part) {
  constexpr size_t MaxSearchedNodes = 20000;
  return Chain == Part || (Chain.Operator == Operator && Chain.size() < MaxSearchedNodes &&
                           std::ranges::any_of(Chain.operands(), [&](const auto &Each) {
                             return hasTerm(Each, Operator, Part);
                           }));
}

using Bounds = std::pair<int64_t, int64_t>;
constexpr Bounds Unbounded{INT64_MIN, INT64_MAX};

/// For an operator that is monotonic in each operand.
Bounds boundsAtCorners(Op Operator, const Expression &A, const Expression &B) {
  Bounds Found{INT64_MAX, INT64_MIN};
  for (int64_t Left : {A.Least, A.Most}) {
    for (int64_t Right : {B.Least, B.Most}) {
      std::optional<int64_t> Corner = foldConstants(Operator, Left, Right);
      if (!Corner)
        return Unbounded;
      Found = {std::min(Found.first, *Corner), std::max(Found.second, *Corner)};
    }
  }
  return Found;
}

Bounds boundsOf(Op Operator, const Expression &A, const Expression &B) {
  switch (Operator) {
  case Op::Equal: return {0, A.Most < B.Least || B.Most < A.Least ? 0 : 1};
  case Op::And: return B.Least >= 0 ? Bounds{0, B.Most} : Unbounded;
  case Op::Or: return A.isWithin(0, 1) && B.isWithin(0, 1) ? Bounds{0, 1} : Unbounded;
  default: return boundsAtCorners(Operator, A, B);
  }
}

/// Whether the result is A, by the bounds.
bool leavesAlone(Op Operator, const Expression &A, const Expression &B) {
  return (Operator == Op::Min && A.Most <= B.Least) || (Operator == Op::Max && A.Least >= B.Most) ||
         (Operator == Op::And && B.constant() && llvm::isMask_64(B.Most) && A.isWithin(0, B.Most));
}

/// C, if Tree is `C == 0`.
const Expression *negated(const Expression &Tree) {
  return Tree.Operator == Op::Equal && Tree.operands()[1].is(0) ? Tree.operands().data() : nullptr;
}

} // namespace

Expression combine(Op Operator, const Expression &A, const Expression &B) {
  if (A.constant() && B.constant())
    if (std::optional<int64_t> Folded = foldConstants(Operator, A.Number, B.Number))
      return *Folded;
  auto IsOneOf = [&](auto... Options) { return ((Operator == Options) || ...); };
  if ((IsOneOf(Op::Add, Op::Sub, Op::Or) && B.is(0)) ||
      (IsOneOf(Op::Mul, Op::Div, Op::CeilDiv) && B.is(1)) ||
      (IsOneOf(Op::Mul, Op::And) && A.is(0)) ||
      (IsOneOf(Op::Min, Op::Max, Op::And, Op::Or) && hasTerm(A, Operator, B)))
    return A;
  if ((IsOneOf(Op::Add, Op::Or) && A.is(0)) || (IsOneOf(Op::Mul) && A.is(1)) ||
      (IsOneOf(Op::Mul, Op::And) && B.is(0)))
    return B;
  if (IsOneOf(Op::Equal, Op::Less, Op::Sub) && A == B)
    return Operator == Op::Equal ? 1 : 0;
  if (const Expression *NotA = negated(A); NotA && NotA->isWithin(0, 1)) {
    if (Operator == Op::Sub && B.is(1))
      return 0 - *NotA;
    if (const Expression *NotB = negated(B); Operator == Op::Equal && NotB && NotB->isWithin(0, 1))
      return equal(*NotA, *NotB);
  }
  if (leavesAlone(Operator, A, B))
    return A;
  if (leavesAlone(Operator, B, A))
    return B;
  Expression Result = Expression::apply(Operator, {A, B});
  std::tie(Result.Least, Result.Most) = boundsOf(Operator, A, B);
  return Result.Least == Result.Most ? Result.Least : Result;
}

Expression select(const Expression &If, const Expression &Then, const Expression &Else) {
  if (If.constant() || Then == Else)
    return If.is(0) ? Else : Then;
  if (const Expression *Opposite = negated(If))
    return select(*Opposite, Else, Then);
  Expression Result = Expression::apply(Op::Select, {If, Then, Else});
  Result.Least = std::min(Then.Least, Else.Least);
  Result.Most = std::max(Then.Most, Else.Most);
  return Result;
}

Expression combineAll(Expression::Op Operator, llvm::ArrayRef<Expression> Operands) {
  size_t Half = Operands.size() / 2;
  return Half ? Expression::apply(Operator, {combineAll(Operator, Operands.take_front(Half)),
                                             combineAll(Operator, Operands.drop_front(Half))})
              : Operands.front();
}

Expression atLeast(const Expression &Wanted, llvm::ArrayRef<int64_t> Choices) {
  Expression Chosen = Choices.back();
  for (int64_t Choice : llvm::reverse(Choices.drop_back()))
    Chosen = select(less(Choice, Wanted), Chosen, Choice);
  return Chosen;
}

Expression sortTerms(const Expression &Sum) {
  constexpr unsigned MaxParts = 1000;
  std::map<Expression::Digest, std::pair<Expression, int64_t>> Terms;
  unsigned Parts = 0;
  auto Gather = [&](auto &Self, const Expression &Part, std::optional<int64_t> Factor) -> bool {
    if (!Factor || ++Parts > MaxParts)
      return false;
    std::span Sides = Part.operands();
    if (Part.Operator == Op::Add || Part.Operator == Op::Sub)
      return Self(Self, Sides[0], Factor) &&
             Self(Self, Sides[1],
                  llvm::checkedMul<int64_t>(*Factor, Part.Operator == Op::Add ? 1 : -1));
    if (Part.Operator == Op::Mul && (Sides[0].constant() || Sides[1].constant())) {
      size_t Fixed = Sides[0].constant() ? 0 : 1;
      return Self(Self, Sides[1 - Fixed], llvm::checkedMul(*Factor, Sides[Fixed].Number));
    }
    Expression Unit = Part.constant() ? 1 : Part;
    int64_t &Count = Terms.try_emplace(Unit.digest(), Unit, 0).first->second.second;
    std::optional Total = llvm::checkedMulAdd(*Factor, Part.constant().value_or(1), Count);
    Count = Total.value_or(0);
    return Total.has_value();
  };
  if (!Gather(Gather, Sum, 1))
    return Sum;
  Expression Varying = 0;
  int64_t Constant = 0;
  for (const auto &[Unit, Count] : llvm::make_second_range(Terms))
    if (Unit.constant())
      Constant = Count;
    else
      Varying = Varying + Unit * Count;
  return Varying + Constant;
}

Expression zeroIfLonger(size_t Nodes, const Expression &Hint) {
  // A kernel with variables has format version 2, which shares parts.
  return Hint.size() > Nodes && !Hint.uses(Op::Variable) ? 0 : Hint;
}

Expression operator!(const Expression &Condition) { return equal(Condition, 0); }

Expression both(const Expression &A, const Expression &B) {
  return A.is(1) ? B : B.is(1) ? A : A & B;
}

Expression andThen(const Expression &A, const Expression &B) {
  return B.is(1) || A == B ? A : select(A, B, 0);
}

Expression either(const Expression &A, const Expression &B) {
  return A.is(1) || B.is(1) ? 1 : A | B;
}

} // namespace vkkc
