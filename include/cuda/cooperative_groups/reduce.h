// Reductions over a tile or a coalesced group. Every member gets the result.
#pragma once

#include <cooperative_groups/scan.h>

#ifdef __VKKC__

namespace cooperative_groups {

template <unsigned Size, class T, class Op>
VKKCC_DEVICE auto reduce(const thread_block_tile<Size>& tile, T value, Op&& op) {
  detail::result_of<Op, T> total = value;
  constexpr unsigned width = Size < 32 ? Size : 32;
  if constexpr (width == 32 && detail::has_native_sum<Op, decltype(total)>) {
    total = detail::sum_of_warp(total);
  } else {
#pragma unroll
    for (unsigned flip = width / 2; flip > 0; flip /= 2)
      total = op(total, __shfl_xor_sync(detail::tile_lanes(width), total, flip, width));
  }
  if constexpr (Size > 32)
    tile.exchange(total, 0, [&](unsigned warp, const decltype(total)& given) {
      total = warp == 0 ? given : op(total, given);
    });
  return total;
}

template <class T, class Op>
VKKCC_DEVICE auto reduce(const coalesced_group& group, T value, Op&& op) {
  return group.shfl(inclusive_scan(group, value, op), group.size() - 1);
}

} // namespace cooperative_groups

#endif
