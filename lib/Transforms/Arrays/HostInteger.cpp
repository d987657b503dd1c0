#include "HostInteger.h"

#include <llvm/Support/CheckedArithmetic.h>

#include <algorithm>

namespace vkkc::arrays {
namespace {

using Op = Expression::Op;

std::optional<int64_t> fold(Op Operator, int64_t A, int64_t B) {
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
  default: return std::nullopt;
  }
}

/// Whether Part is one of the operands of a chain of Operator.
bool hasTerm(const Expression &Chain, Op Operator, const Expression &Part) {
  return Chain == Part ||
         (Chain.Operator == Operator && std::ranges::any_of(Chain.Operands, [&](const auto &Each) {
            return hasTerm(Each, Operator, Part);
          }));
}

} // namespace

std::optional<int64_t> HostInteger::constant() const {
  return Tree.Operator == Op::Constant ? std::optional(Tree.Number) : std::nullopt;
}

HostInteger apply(Op Operator, const HostInteger &A, const HostInteger &B) {
  if (A.constant() && B.constant())
    if (std::optional<int64_t> Folded = fold(Operator, A.Tree.Number, B.Tree.Number))
      return *Folded;
  auto IsOneOf = [&](auto... Options) { return ((Operator == Options) || ...); };
  if ((IsOneOf(Op::Add, Op::Sub, Op::Or) && B.is(0)) ||
      (IsOneOf(Op::Mul, Op::Div, Op::CeilDiv) && B.is(1)) ||
      (IsOneOf(Op::Mul, Op::And) && A.is(0)) ||
      (IsOneOf(Op::Min, Op::Max, Op::And, Op::Or) && hasTerm(A.Tree, Operator, B.Tree)))
    return A;
  if ((IsOneOf(Op::Add, Op::Or) && A.is(0)) || (IsOneOf(Op::Mul) && A.is(1)) ||
      (IsOneOf(Op::Mul, Op::And) && B.is(0)))
    return B;
  if (IsOneOf(Op::Equal, Op::Less, Op::Sub) && A == B)
    return Operator == Op::Equal ? 1 : 0;
  return Expression::apply(Operator, {A.Tree, B.Tree});
}

HostInteger select(const HostInteger &If, const HostInteger &Then, const HostInteger &Else) {
  if (If.constant() || Then == Else)
    return If.is(0) ? Else : Then;
  return Expression::apply(Op::Select, {If.Tree, Then.Tree, Else.Tree});
}

HostInteger operator!(const HostInteger &Condition) { return equal(Condition, 0); }

HostInteger both(const HostInteger &A, const HostInteger &B) {
  return A.is(1) ? B : B.is(1) ? A : A & B;
}

HostInteger either(const HostInteger &A, const HostInteger &B) {
  return A.is(1) || B.is(1) ? 1 : apply(Op::Or, A, B);
}

} // namespace vkkc::arrays
