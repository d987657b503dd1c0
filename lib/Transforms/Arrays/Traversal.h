// The order in which a step walks some axes as one run of numbers.
#pragma once

#include "Graph.h"
#include "HostValues.h"

#include <llvm/IR/IRBuilder.h>

namespace vkkc::arrays {

HostInteger countOf(const Values &Extents, HostValues &Host);

/// Of the first and last of Count axes from First, ranks the one along which Load's elements lie
/// closest: lower is closer, and an axis that it does not move along comes last.
HostInteger spacing(const Node *Load, unsigned First, unsigned Count, HostValues &Host);

/// The load whose layout a reduction over the axes from First on should follow; may be null.
const Node *leadingLoad(const Node *Source, unsigned First);

/// A value that the driver folds, since each pipeline is built for it.
llvm::Value *emitSpecialized(llvm::IRBuilderBase &B, const HostInteger &Number);
llvm::Value *emitLaunchValue(llvm::IRBuilderBase &B, const HostInteger &Number);

class Traversal {
public:
  /// Walks the axes from First on in the order that suits Leader, for the nodes under Roots.
  Traversal(const Values &Extents, unsigned First, const Node *Leader,
            llvm::ArrayRef<const Node *> Roots, HostValues &Host);

  const HostInteger &count() const { return Count; }
  /// Where those nodes are contiguous, one index takes the whole position and the others are 0.
  Values indicesOf(llvm::IRBuilderBase &B, llvm::Value *Position) const;

private:
  /// From the slowest axis to the fastest.
  std::vector<HostInteger> Ordered;
  HostInteger Count;
  HostInteger IsReversed = 0;
  HostInteger IsFlat = 0;
};

} // namespace vkkc::arrays
