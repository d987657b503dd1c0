// Manifest expressions with operators, folded as they are built.
#pragma once

#include "vkkc/Manifest/Expression.h"

#include <optional>

namespace vkkc::arrays {

/// A number that the host works out at each launch. A condition is 0 or 1.
struct HostInteger {
  Expression Tree;

  // NOLINTBEGIN(google-explicit-constructor)
  HostInteger(std::int64_t Number = 0) : Tree(Expression::constant(Number)) {}
  HostInteger(Expression Tree) : Tree(std::move(Tree)) {}
  // NOLINTEND(google-explicit-constructor)

  std::optional<std::int64_t> constant() const;
  bool is(std::int64_t Number) const { return constant() == Number; }
  bool operator==(const HostInteger &) const = default;
};

HostInteger apply(Expression::Op Operator, const HostInteger &A, const HostInteger &B);
HostInteger select(const HostInteger &If, const HostInteger &Then, const HostInteger &Else);

#define VKKC_HOST_OPERATOR(Name, Which)                                                            \
  inline HostInteger Name(const HostInteger &A, const HostInteger &B) {                            \
    return apply(Expression::Op::Which, A, B);                                                     \
  }
VKKC_HOST_OPERATOR(operator+, Add)
VKKC_HOST_OPERATOR(operator-, Sub)
VKKC_HOST_OPERATOR(operator*, Mul)
VKKC_HOST_OPERATOR(operator/, Div)
VKKC_HOST_OPERATOR(operator&, And)
VKKC_HOST_OPERATOR(ceilDiv, CeilDiv)
VKKC_HOST_OPERATOR(smaller, Min)
VKKC_HOST_OPERATOR(larger, Max)
VKKC_HOST_OPERATOR(equal, Equal)
VKKC_HOST_OPERATOR(less, Less)
#undef VKKC_HOST_OPERATOR

HostInteger operator!(const HostInteger &Condition);
HostInteger both(const HostInteger &A, const HostInteger &B);
HostInteger either(const HostInteger &A, const HostInteger &B);

} // namespace vkkc::arrays
