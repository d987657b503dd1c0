#include "Transfer/CopyLayout.h"

#include <algorithm>
#include <cstdlib>

namespace vkk::runtime {

CopyLayout::CopyLayout(const Geometry &from, const Geometry &to)
    : offset{from.byte_offset, to.byte_offset}, run_bytes(from.type.size) {
  std::vector<Axis> all;
  for (std::size_t index = 0; index < from.shape.size(); ++index) {
    Axis axis{from.shape[index], {from.byte_strides[index], to.byte_strides[index]}};
    if (axis.extent == 1)
      continue;
    if (axis.stride[destination] < 0)
      for (Side side : {source, destination}) {
        offset[side] += (axis.extent - 1) * axis.stride[side];
        axis.stride[side] = -axis.stride[side];
      }
    all.push_back(axis);
  }
  std::ranges::sort(all, {}, [](const Axis &axis) { return axis.stride[destination]; });
  for (const Axis &axis : all) {
    Axis last = axes.empty() ? Axis{run_bytes, {1, 1}} : axes.back();
    if (axis.stride != Pair{last.extent * last.stride[0], last.extent * last.stride[1]})
      axes.push_back(axis);
    else
      (axes.empty() ? run_bytes : axes.back().extent) *= axis.extent;
  }
}

std::int64_t CopyLayout::runs() const {
  std::int64_t count = 1;
  for (const Axis &axis : axes)
    count *= axis.extent;
  return count;
}

ByteSpan CopyLayout::span(Side side) const {
  ByteSpan span{offset[side], offset[side] + run_bytes};
  for (const Axis &axis : axes)
    (axis.stride[side] < 0 ? span.begin : span.end) += (axis.extent - 1) * axis.stride[side];
  return span;
}

std::size_t CopyLayout::widest_axis(Side side) const {
  auto reach = [side](const Axis &axis) { return (axis.extent - 1) * std::abs(axis.stride[side]); };
  return static_cast<std::size_t>(std::ranges::max_element(axes, {}, reach) - axes.begin());
}

std::array<CopyLayout, 2> CopyLayout::halves(std::size_t axis) const {
  std::array parts{*this, *this};
  std::int64_t first = axes[axis].extent / 2;
  parts[0].axes[axis].extent = first;
  parts[1].axes[axis].extent -= first;
  for (Side side : {source, destination})
    parts[1].offset[side] += first * axes[axis].stride[side];
  return parts;
}

} // namespace vkk::runtime
