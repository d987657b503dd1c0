// Numbers the distinct parts of expressions, so that a walk over them is a plain loop.
#pragma once

#include "vkkc/Manifest/Expression.h"

#include <map>

namespace vkkc {

class ExpressionGraph {
public:
  struct Node {
    const Expression *Part = nullptr;
    std::array<std::uint32_t, 3> Numbers{};

    /// Each is lower than this node's own number.
    std::span<const std::uint32_t> operands() const {
      return std::span(Numbers).first(Part->operands().size());
    }
  };

  /// Appends the parts that are new, and returns the number of the whole, which must outlive this.
  std::uint32_t add(const Expression &Tree);
  const std::vector<Node> &nodes() const { return Nodes; }

private:
  std::vector<Node> Nodes;
  std::map<Expression::Digest, std::uint32_t> Known;
};

} // namespace vkkc
