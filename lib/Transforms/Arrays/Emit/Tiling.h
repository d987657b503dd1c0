// How a traversal is dealt out in batches, each of which is one invocation's work at a time.
#pragma once

#include "Arrays/Emit/Elements.h"
#include "Arrays/Plan/Traversal.h"

namespace vkkc::arrays {

/// Whether two of them read one array of several axes, from different starts.
bool isStencil(llvm::ArrayRef<const Node *> Loads);

class Tiling {
public:
  /// A batch has Size points, a power of two.
  Tiling(const Traversal &Walk, unsigned Size, HostTranslator &Host)
      : Walk(Walk), Size(Size), Host(Host), IsFlat(Walk.rank() == 1 ? 1 : Walk.isFlat()) {}

  /// The walk is one row, and fits one batch for each of Lanes.
  void dealTo(const Expression &Lanes) { FixedLanes = Lanes; }
  /// Gives each number Count batches, in neighbouring rows. They must have several points, and
  /// no wide accesses, so that one has points only if the first does.
  void stack(unsigned Count);
  /// Starts the tiles where Target's cache lines do.
  void alignWith(const Node *Target);
  /// Gives a workgroup several rows where they share cache lines: if one of Loads runs across
  /// them, or they are a stencil.
  void allowBands(llvm::ArrayRef<const Node *> Loads);
  /// Makes accesses of up to 16 bytes, in launches where all that could be are aligned for it.
  void allowWideAccesses(llvm::ArrayRef<const Node *> Loads, llvm::ArrayRef<const Node *> Targets);

  Expression batchCount() const;
  /// Outer has the indices of the axes before the walk's. A layer without points may still be
  /// loaded if layer 0 has some.
  Batch batch(llvm::IRBuilderBase &B, const Values &Outer, llvm::Value *Number,
              unsigned Layer = 0) const;

private:
  /// Of a row that has Length points.
  struct Row {
    Expression Length;
    Expression Lanes; ///< Of a tile.
    Expression Lead;  ///< Points of the first tile that come before the row.
    Expression Batches;
  };

  Row rowOf(const Expression &Length) const;
  Expression batchesInRows() const;
  bool hasKnownStrides(const Node *Load) const;
  bool canBeWide(const Node *Load, unsigned Elements) const;
  /// The row, and the batch's number in it.
  std::pair<llvm::Value *, llvm::Value *> placeInRows(llvm::IRBuilderBase &B,
                                                      llvm::Value *Number) const;

  const Traversal &Walk;
  unsigned Size;
  unsigned Layers = 1;
  HostTranslator &Host;
  Expression IsFlat;
  std::optional<Expression> FixedLanes;
  Expression Misalignment = 0;
  /// A band has Height rows, which take turns of TurnLanes batches each.
  Expression Height = 1;
  Expression TurnLanes = 1;
  Expression IsWide = 0;
  unsigned Width = 1;
  std::vector<const Node *> Wide;
};

} // namespace vkkc::arrays
