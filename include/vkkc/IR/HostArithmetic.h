// Operators for the manifest's expressions, which fold as they build. Format version 1 cannot share
// their parts, so whatever they fold away is saved many times. A condition is 0 or 1.
#pragma once

#include "vkkc/Manifest/Expression.h"

#include <llvm/ADT/ArrayRef.h>

namespace vkkc {

Expression combine(Expression::Op Operator, const Expression &A, const Expression &B);
Expression select(const Expression &If, const Expression &Then, const Expression &Else);

#define VKKC_HOST_OPERATOR(Name, Which)                                                            \
  inline Expression Name(const Expression &A, const Expression &B) {                               \
    return combine(Expression::Op::Which, A, B);                                                   \
  }
VKKC_HOST_OPERATOR(operator+, Add)
VKKC_HOST_OPERATOR(operator-, Sub)
VKKC_HOST_OPERATOR(operator*, Mul)
VKKC_HOST_OPERATOR(operator/, Div)
VKKC_HOST_OPERATOR(operator&, And)
VKKC_HOST_OPERATOR(operator|, Or)
VKKC_HOST_OPERATOR(ceilDiv, CeilDiv)
VKKC_HOST_OPERATOR(smaller, Min)
VKKC_HOST_OPERATOR(larger, Max)
VKKC_HOST_OPERATOR(equal, Equal)
VKKC_HOST_OPERATOR(less, Less)
#undef VKKC_HOST_OPERATOR

/// Of one or more operands. The tree is balanced, since a manifest limits nesting.
Expression combineAll(Expression::Op Operator, llvm::ArrayRef<Expression> Operands);

/// The first of Choices that is at least Wanted, or the last.
Expression atLeast(const Expression &Wanted, llvm::ArrayRef<int64_t> Choices);

/// The same sum of multiples, with like terms gathered, in one fixed order and the constant last.
/// So sums that differ only in how they were built become equal.
Expression sortTerms(const Expression &Sum);

/// For what only gains speed and may always be 0: a long tree costs each launch more than that.
Expression zeroIfLonger(std::size_t Nodes, const Expression &Hint);

Expression operator!(const Expression &Condition);
Expression both(const Expression &A, const Expression &B);
/// The host does not work out B, which may overflow, unless A holds.
Expression andThen(const Expression &A, const Expression &B);
Expression either(const Expression &A, const Expression &B);

} // namespace vkkc
