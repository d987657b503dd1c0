// Where the bytes of a copy between two views lie, in as few axes as will do.
#pragma once

#include "Launch/Geometry.h"

namespace vkk::runtime {

struct CopyLayout {
  enum Side : std::uint8_t { source, destination };
  using Pair = std::array<std::int64_t, 2>; ///< In bytes, for each side.
  struct Axis {
    std::int64_t extent = 1;
    Pair stride{};
  };

  /// The views have one shape and type, and are not empty.
  CopyLayout(const Geometry &from, const Geometry &to);
  /// One run.
  CopyLayout(Pair offset, std::int64_t bytes) : offset(offset), run_bytes(bytes) {}

  std::int64_t runs() const;
  std::int64_t bytes() const { return runs() * run_bytes; }
  ByteSpan span(Side side) const;
  /// The axis whose ends are farthest apart on that side.
  std::size_t widest_axis(Side side) const;
  std::array<CopyLayout, 2> halves(std::size_t axis) const;

  Pair offset;
  std::int64_t run_bytes; ///< That are contiguous on both sides.
  /// By their strides in the destination, the smallest first. None of those is negative.
  std::vector<Axis> axes;
};

} // namespace vkk::runtime
