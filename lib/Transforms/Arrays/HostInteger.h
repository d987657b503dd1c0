// Manifest expressions with operators, folded as they are built.
#pragma once

#include "vkkc/Manifest/Expression.h"

#include <optional>

namespace vkkc::arrays {

/// A number that the host works out at each launch. A condition is 0 or 1.
struct HostInteger {
  Expression Tree;
  /// Its bounds. A tree cannot share its parts, so whatever they fold away is saved many times.
  std::int64_t Least = INT64_MIN;
  std::int64_t Most = INT64_MAX;

  // NOLINTBEGIN(google-explicit-constructor)
  HostInteger(std::int64_t Number = 0)
      : Tree(Expression::constant(Number)), Least(Number), Most(Number) {}
  HostInteger(Expression Given);
  // NOLINTEND(google-explicit-constructor)

  /// In nodes.
  std::size_t size() const;
  std::optional<std::int64_t> constant() const;
  bool is(std::int64_t Number) const { return constant() == Number; }
  bool isWithin(std::int64_t Low, std::int64_t High) const { return Least >= Low && Most <= High; }
  bool operator==(const HostInteger &Other) const { return Tree == Other.Tree; }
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
VKKC_HOST_OPERATOR(operator|, Or)
VKKC_HOST_OPERATOR(ceilDiv, CeilDiv)
VKKC_HOST_OPERATOR(smaller, Min)
VKKC_HOST_OPERATOR(larger, Max)
VKKC_HOST_OPERATOR(equal, Equal)
VKKC_HOST_OPERATOR(less, Less)
#undef VKKC_HOST_OPERATOR

/// For what only gains speed and may always be 0: a long tree costs each launch more than that.
HostInteger zeroIfLonger(std::size_t Nodes, const HostInteger &Hint);

HostInteger operator!(const HostInteger &Condition);
HostInteger both(const HostInteger &A, const HostInteger &B);
HostInteger either(const HostInteger &A, const HostInteger &B);

} // namespace vkkc::arrays
