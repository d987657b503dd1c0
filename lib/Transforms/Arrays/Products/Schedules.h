// Which schedule a product gets, and in what sizes. The host works all of it out from the extents.
#pragma once

#include "Arrays/Products/Chain.h"

namespace vkkc::arrays {

/// A workgroup of Down x Across invocations, each of which holds Rows x Columns totals. Depth
/// elements of each row and column are in shared memory at a time.
struct TileShape {
  Expression Down;
  Expression Across;
  Expression Rows;
  Expression Columns;
  Expression Depth;
  /// The spare runs at the end of each line, which spread a column over the banks of memory.
  Expression Padding = 1;

  Expression invocations() const { return Down * Across; }
  Expression height() const { return Down * Rows; }
  Expression width() const { return Across * Columns; }
};

/// No shape has an invocation stage more elements of one side at a time.
inline constexpr unsigned MaxStagedPoints = 8;
/// A part of a tiled product's depth is a multiple of this, and so of every slab's depth.
inline constexpr unsigned PartGranule = 64;

/// A team of Lanes invocations shares the depth of Rows x Columns totals.
struct DirectShape {
  Expression Rows;
  Expression Columns;
  Expression Teams;
  Expression Lanes;
  Expression Invocations;
  /// Neighbouring invocations are in different teams.
  Expression IsAcross;
  /// Neighbouring teams differ in their rows, not their columns.
  Expression RowsAreFastest;
};

/// The most rows and columns of a team, and the elements along the depth that a lane takes at once.
inline constexpr unsigned DirectSide = 4;
unsigned maxDirectInvocations(const Product &Of);

/// Otherwise its schedule is the direct one.
Expression suitsTiles(const Product &Of);
/// Into how many parts each schedule cuts the depth, to keep the device busy.
Expression tiledParts(const Product &Of);
Expression directParts(const Product &Of);

TileShape tileShapeOf(const Product &Of);
DirectShape directShapeOf(const Product &Of);
/// Whether tiles of 128 x 128 are enough to fill a device.
Expression suitsLargeTiles(const Product &Of);

/// If not, the scores are stored.
Expression suitsChain(const Chain &Of, HostTranslator &Host);
/// Of the first product and of the second. They differ only in Columns.
std::pair<TileShape, TileShape> tileShapesOf(const Chain &Of);

} // namespace vkkc::arrays
