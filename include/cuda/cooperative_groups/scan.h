// Scans over a tile or a coalesced group. As in NVIDIA's, an operator gets the later value first.
#pragma once

#include <cooperative_groups.h>
#include <vkkcc/collectives/group_operators.h>

#ifdef __VKKC__

namespace cooperative_groups {
namespace detail {

template <class T> __host__ __device__ T& some();
template <class Op, class T> using result_of = __decay(decltype(some<Op>()(some<T>(), some<T>())));

template <unsigned MostMembers, class Group, class T, class Op>
VKKCC_DEVICE T scan_in_warp(const Group& group, T value, Op& op) {
  if constexpr (__is_same(Group, narrow_tile<32>) && has_native_sum<Op, T>)
    return running_sum_of_warp(value);
#pragma unroll
  for (unsigned by = 1; by < MostMembers; by *= 2) {
    T before = group.shfl_up(value, by);
    if (group.members().rank >= by)
      value = op(value, before);
  }
  return value;
}

/// The first member's exclusive result is `T()`, whatever the operator.
template <bool Inclusive, class T, class Op>
VKKCC_DEVICE T scan(const coalesced_group& group, T value, Op& op) {
  value = scan_in_warp<32>(group, value, op);
  if constexpr (Inclusive)
    return value;
  T before = group.shfl_up(value, 1);
  return group.thread_rank() == 0 ? T() : before;
}

template <bool Inclusive, unsigned Size, class T, class Op>
VKKCC_DEVICE T scan(const thread_block_tile<Size>& tile, T value, Op& op) {
  constexpr unsigned width = Size < 32 ? Size : 32;
  narrow_tile<width> part;
  T inclusive = scan_in_warp<width>(part, value, op), result = inclusive;
  if constexpr (!Inclusive)
    result = part.shfl_up(inclusive, 1);
  if constexpr (Size > 32) {
    unsigned own_warp = tile.thread_rank() / 32;
    T earlier = inclusive;
    tile.exchange(inclusive, 31, [&](unsigned warp, const T& given) {
      if (warp < own_warp)
        earlier = warp == 0 ? given : op(given, earlier);
    });
    if (own_warp > 0)
      result = !Inclusive && vkkcc::lane() == 0 ? earlier : op(result, earlier);
  }
  if constexpr (!Inclusive)
    if (tile.thread_rank() == 0)
      result = T();
  return result;
}

} // namespace detail

template <class Group, class T, class Op = plus<T>>
VKKCC_DEVICE auto inclusive_scan(const Group& group, T value, Op&& op = Op()) {
  return detail::scan<true>(group, detail::result_of<Op, T>(value), op);
}

template <class Group, class T, class Op = plus<T>>
VKKCC_DEVICE auto exclusive_scan(const Group& group, T value, Op&& op = Op()) {
  return detail::scan<false>(group, detail::result_of<Op, T>(value), op);
}

} // namespace cooperative_groups

#endif
