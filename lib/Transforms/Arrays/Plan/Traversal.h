// The order in which a step walks some axes: as rows along the one where memory is closest.
#pragma once

#include "Arrays/Graph.h"
#include "Arrays/HostValues.h"

#include <llvm/IR/IRBuilder.h>

namespace vkkc::arrays {

/// The longest test that is worth making for a faster walk.
inline constexpr std::size_t MaxConditionNodes = 1500;

HostInteger countOf(const Values &Extents, HostValues &Host);

/// Of the first and last of Count axes from First, ranks the one along which Load's elements lie
/// closest: lower is closer, and an axis that it does not move along comes last.
HostInteger spacing(const Node *Load, unsigned First, unsigned Count, HostValues &Host);

/// The load whose layout a reduction over the axes from First on should follow; may be null.
const Node *leadingLoad(const Node *Source, unsigned First);

/// A word that the driver folds, since each pipeline is built for it.
llvm::Value *emitSpecialized(llvm::IRBuilderBase &B, const HostInteger &Number);
llvm::Value *emitSpecializedTest(llvm::IRBuilderBase &B, const HostInteger &Condition);

/// The quotient and the remainder of an index.
std::pair<llvm::Value *, llvm::Value *> emitDivision(llvm::IRBuilderBase &B, llvm::Value *Dividend,
                                                     const HostInteger &By);

class Traversal {
public:
  /// Walks the axes from First on in the order that suits Leader, for the nodes under Roots.
  Traversal(const Values &Extents, unsigned First, const Node *Leader,
            llvm::ArrayRef<const Node *> Roots, HostValues &Host);

  unsigned firstAxis() const { return First; }
  unsigned rank() const { return Ordered.size(); }
  const HostInteger &count() const { return Count; }
  HostInteger rowCount() const;
  const HostInteger &rowLength() const { return Ordered.back(); }
  /// The first axis is the fastest.
  const HostInteger &isReversed() const { return IsReversed; }
  /// For all of those nodes, each row goes on where the one before ends.
  const HostInteger &isFlat() const { return IsFlat; }
  /// In bytes, along the axis that is Back places from the fastest. The host must know them.
  HostInteger strideOf(const Node *Load, unsigned Back) const;

  Values indicesOf(llvm::IRBuilderBase &B, llvm::Value *Position) const;
  Values startOfRow(llvm::IRBuilderBase &B, llvm::Value *Row) const;

private:
  Values split(llvm::IRBuilderBase &B, llvm::Value *Position, unsigned Axes) const;

  HostValues &Host;
  unsigned First;
  /// From the slowest axis to the fastest.
  std::vector<HostInteger> Ordered;
  HostInteger Count;
  HostInteger IsReversed = 0;
  HostInteger IsFlat = 0;
};

} // namespace vkkc::arrays
