// A product, reductions along its rows, and a second product of what those give, as in attention.
// The matrix in the middle is called the scores.
#pragma once

#include "Arrays/Products/Product.h"

namespace vkkc::arrays {

/// The weights are `exp(x - max(x))`, and every other reduction is their sum. Then one pass is
/// enough: what has been summed is scaled down whenever the greatest `x` so far grows.
struct Softmax {
  const Node *Max;
  const Node *Exponent;
  const Node *Weight;
  /// The weight times or over something that is the same along a row, or null. It is applied to
  /// the second product's total.
  const Node *Scaling;
};

/// Its nodes have the second product's depth as their last axis in scope, and a RowReduce is along
/// that axis. It keeps its own extent in Numbers, and the chain applies only if they are equal.
struct Chain {
  Product First;
  Product Second;
  /// The reductions that each pass over the scores makes. The last pass makes the second product.
  std::vector<std::vector<const Node *>> Passes;
  std::optional<Softmax> Online;
  /// The second product, and then the reductions beside it that the chain makes on its way.
  struct Result {
    const Node *Given;
    const Node *InChain;
  };
  std::vector<Result> Results;
};

/// What to use for a node that holds a reduction which is not part of the chain.
using ForeignNodes = llvm::function_ref<const Node *(const Node *, const Values &Scope)>;

/// The chain that ends in Reduction, if any. Beside are other reductions with the same Scope.
std::optional<Chain> findChain(const Node *Reduction, llvm::ArrayRef<const Node *> Beside,
                               const Values &Scope, Graph &Nodes, const ProductFinder &Products,
                               ForeignNodes Replace);

/// One of a chain's results as an ordinary reduction, with Rank axes in scope.
const Node *withoutChain(const Node *InChain, unsigned Rank, Graph &Nodes);

} // namespace vkkc::arrays
