// Groups of any lanes of a warp, and the partitions that are chosen at run time.
#pragma once

#include <vkkcc/collectives/groups.h>

#ifdef __VKKC__

namespace cooperative_groups {

template <unsigned Size, class Parent = void> class thread_block_tile;

namespace detail {

VKKCC_DEVICE unsigned rank_among(unsigned lanes) {
  return __popc(lanes & ((1u << vkkcc::lane()) - 1));
}

/// The lane of the member of `lanes` that has `rank`.
VKKCC_DEVICE unsigned lane_of_rank(unsigned lanes, unsigned rank) {
  if (lanes == all_lanes)
    return rank;
  unsigned lane = 0;
#pragma unroll
  for (unsigned step = 16; step > 0; step /= 2)
    if (static_cast<unsigned>(__popc(lanes & first_lanes(lane + step))) <= rank)
      lane += step;
  return lane;
}

/// Renumbers the bits of `chosen` from lanes to ranks among `lanes`.
VKKCC_DEVICE unsigned lanes_to_ranks(unsigned lanes, unsigned chosen) {
  if (lanes == all_lanes)
    return chosen;
  unsigned ranks = 0;
  for (unsigned bit = 1; lanes != 0; lanes &= lanes - 1, bit <<= 1)
    if (chosen & lanes & -lanes)
      ranks |= bit;
  return ranks;
}

} // namespace detail

class coalesced_group : public thread_group {
public:
  __device__ explicit coalesced_group(unsigned lanes, unsigned meta_rank = 0,
                                      unsigned meta_size = 1)
      : thread_group({detail::group_kind::lanes, detail::rank_among(lanes),
                      static_cast<unsigned>(__popc(lanes)), lanes}),
        meta_rank_(meta_rank), meta_size_(meta_size) {}

  __device__ void sync() const { __syncwarp(lanes()); }
  __device__ unsigned thread_rank() const { return members().rank; }
  __device__ unsigned num_threads() const { return members().size; }
  __device__ unsigned size() const { return members().size; }
  __device__ unsigned meta_group_rank() const { return meta_rank_; }
  __device__ unsigned meta_group_size() const { return meta_size_; }

  template <class T> __device__ T shfl(T value, unsigned source) const {
    return from_rank(value, source < size() ? source : source % size());
  }
  template <class T> __device__ T shfl_up(T value, unsigned by) const {
    return from_rank(value, by <= thread_rank() ? thread_rank() - by : thread_rank());
  }
  template <class T> __device__ T shfl_down(T value, unsigned by) const {
    return from_rank(value, by < size() - thread_rank() ? thread_rank() + by : thread_rank());
  }

  __device__ int any(int predicate) const { return __any_sync(lanes(), predicate) != 0; }
  __device__ int all(int predicate) const { return __all_sync(lanes(), predicate) != 0; }
  __device__ unsigned ballot(int predicate) const {
    return detail::lanes_to_ranks(lanes(), __ballot_sync(lanes(), predicate));
  }
  template <class T> __device__ unsigned match_any(T value) const {
    return detail::lanes_to_ranks(lanes(), __match_any_sync(lanes(), value));
  }
  template <class T> __device__ unsigned match_all(T value, int& same) const {
    return detail::lanes_to_ranks(lanes(), __match_all_sync(lanes(), value, &same));
  }

private:
  __device__ unsigned lanes() const { return members().lanes; }

  template <class T> __device__ T from_rank(T value, unsigned rank) const {
    return __shfl_sync(lanes(), value, detail::lane_of_rank(lanes(), rank));
  }

  unsigned meta_rank_, meta_size_;
};

VKKCC_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

namespace detail {

VKKCC_DEVICE void check_tile_size(unsigned size) {
  if (size == 0 || size > 32 || (size & (size - 1)) != 0)
    vkk::builtin::fault("the size in tiled_partition(group, size) must be a power of two up to 32");
}

/// This thread's run of `size` members of `parent`. The last run may be shorter.
VKKCC_DEVICE coalesced_group run_of(const membership& parent, unsigned size) {
  check_tile_size(size);
  unsigned first = parent.rank & ~(size - 1);
  unsigned count = parent.size - first < size ? parent.size - first : size;
  unsigned lanes = first_lanes(count) << first % 32;
  if (parent.kind == group_kind::lanes)
    lanes = parent.lanes & (all_lanes << lane_of_rank(parent.lanes, first)) &
            first_lanes(lane_of_rank(parent.lanes, first + count - 1) + 1);
  return coalesced_group(lanes, parent.rank / size, (parent.size + size - 1) / size);
}

/// The lanes of a group that must lie within one warp.
VKKCC_DEVICE unsigned lanes_of(const coalesced_group& group) { return group.members().lanes; }
template <unsigned Size> VKKCC_DEVICE unsigned lanes_of(const thread_block_tile<Size>& tile) {
  static_assert(Size <= 32, "a tile of more than 32 threads cannot be partitioned by value");
  return tile.members().lanes;
}

} // namespace detail

VKKCC_DEVICE thread_group tiled_partition(const thread_group& parent, unsigned size) {
  return detail::run_of(parent.members(), size);
}
VKKCC_DEVICE coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  return detail::run_of(parent.members(), size);
}

/// The groups are numbered in the order of their first lanes.
template <class Group, class Label>
VKKCC_DEVICE coalesced_group labeled_partition(const Group& parent, Label label) {
  unsigned among = detail::lanes_of(parent), lanes;
  if constexpr (sizeof(Label) <= 4)
    lanes = __match_any_sync(among, static_cast<unsigned>(label));
  else
    lanes = __match_any_sync(among, __builtin_bit_cast(unsigned long long, label));
  unsigned first = lanes & -lanes;
  unsigned firsts = __ballot_sync(among, first == 1u << vkkcc::lane());
  return coalesced_group(lanes, __popc(firsts & (first - 1)), __popc(firsts));
}

template <class Group>
VKKCC_DEVICE coalesced_group binary_partition(const Group& parent, bool side) {
  unsigned among = detail::lanes_of(parent), chosen = __ballot_sync(among, side) & among;
  bool both = chosen != 0 && chosen != among;
  return coalesced_group(side ? chosen : among & ~chosen, both && side, both ? 2 : 1);
}

template <class Group, class Function, class... Arguments>
VKKCC_DEVICE auto invoke_one_broadcast(const Group& group, Function&& function,
                                       Arguments&&... arguments) {
  __decay(decltype(function(static_cast<Arguments&&>(arguments)...))) result{};
  if (group.thread_rank() == 0)
    result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

} // namespace cooperative_groups

#endif
