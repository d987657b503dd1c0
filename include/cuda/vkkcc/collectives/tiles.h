// Tiles whose size is known when compiling.
#pragma once

#include <vkkcc/collectives/partitions.h>

#ifdef __VKKC__

namespace cooperative_groups {
namespace detail {

/// A tile within one warp.
template <unsigned Size> class narrow_tile : public thread_group {
public:
  __device__ narrow_tile()
      : thread_group({group_kind::lanes, rank_in_block() % Size, Size, lanes()}) {}

  __device__ static void sync() {
    if constexpr (Size > 1)
      __syncwarp(lanes());
  }

  template <class T> __device__ T shfl(T value, int source) const {
    return __shfl_sync(lanes(), value, source, Size);
  }
  template <class T> __device__ T shfl_up(T value, unsigned by) const {
    return __shfl_up_sync(lanes(), value, by, Size);
  }
  template <class T> __device__ T shfl_down(T value, unsigned by) const {
    return __shfl_down_sync(lanes(), value, by, Size);
  }
  template <class T> __device__ T shfl_xor(T value, unsigned flip) const {
    return __shfl_xor_sync(lanes(), value, flip, Size);
  }

  __device__ int any(int predicate) const { return __any_sync(lanes(), predicate) != 0; }
  __device__ int all(int predicate) const { return __all_sync(lanes(), predicate) != 0; }
  __device__ unsigned ballot(int predicate) const {
    return to_ranks(__ballot_sync(lanes(), predicate));
  }
  template <class T> __device__ unsigned match_any(T value) const {
    return to_ranks(__match_any_sync(lanes(), value));
  }
  template <class T> __device__ unsigned match_all(T value, int& same) const {
    return to_ranks(__match_all_sync(lanes(), value, &same));
  }

private:
  __device__ static unsigned lanes() { return tile_lanes(Size); }
  __device__ static unsigned to_ranks(unsigned chosen) {
    return (chosen & lanes()) >> (vkkcc::lane() & ~(Size - 1));
  }
};

/// A tile of several warps, which exchange values through shared memory.
template <unsigned Size> class wide_tile : public thread_group {
public:
  __device__ wide_tile()
      : thread_group({group_kind::wide_tile, rank_in_block() % Size, Size, all_lanes}) {}

  __device__ static void sync() { sync_wide_tiles(); }

  /// Each warp gives the `value` of its lane `giver`. Calls `receive(warp, value)` for each warp of
  /// the tile, in order.
  template <class T, class Receive>
  __device__ static void exchange(T value, unsigned giver, Receive receive) {
    raw_array<T, 32>& given = slots<T>();
    if (vkkcc::lane() == giver)
      given[rank_in_block() / 32] = value;
    sync();
    for (unsigned warp = 0; warp < Size / 32; ++warp)
      receive(warp, given[rank_in_block() / Size * (Size / 32) + warp]);
    __syncthreads();
  }

  /// All threads must name the same source.
  template <class T> __device__ T shfl(T value, unsigned source) const {
    exchange(value, source % 32, [&](unsigned warp, const T& given) {
      if (warp == source % Size / 32)
        value = given;
    });
    return value;
  }

  __device__ int any(int predicate) const {
    int found = 0;
    exchange(__any_sync(all_lanes, predicate), 0, [&](unsigned, int given) { found |= given; });
    return found != 0;
  }
  __device__ int all(int predicate) const { return !any(!predicate); }

private:
  template <class T> __device__ static raw_array<T, 32>& slots() {
    __shared__ raw_array<T, 32> one_for_each_warp;
    return one_for_each_warp;
  }
};

template <unsigned Size, bool Wide = (Size > 32)> struct tile_of : narrow_tile<Size> {};
template <unsigned Size> struct tile_of<Size, true> : wide_tile<Size> {};

} // namespace detail

template <unsigned Size> class thread_block_tile<Size, void> : public detail::tile_of<Size> {
  static_assert(Size > 0 && Size <= 1024 && (Size & (Size - 1)) == 0,
                "a tile's size must be a power of two, up to 1024");

public:
  __device__ thread_block_tile(unsigned meta_rank, unsigned meta_size)
      : meta_rank_(meta_rank), meta_size_(meta_size) {}

  __device__ static unsigned thread_rank() { return detail::rank_in_block() % Size; }
  __host__ __device__ static constexpr unsigned num_threads() { return Size; }
  __host__ __device__ static constexpr unsigned size() { return Size; }
  __device__ unsigned meta_group_rank() const { return meta_rank_; }
  __device__ unsigned meta_group_size() const { return meta_size_; }

private:
  unsigned meta_rank_, meta_size_;
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size> {
public:
  __device__ thread_block_tile() : thread_block_tile<Size>(meta_group_rank(), meta_group_size()) {}

  __device__ static unsigned meta_group_rank() { return Parent::thread_rank() / Size; }
  __device__ static unsigned meta_group_size() { return (Parent::size() + Size - 1) / Size; }
};

template <unsigned Size>
VKKCC_DEVICE thread_block_tile<Size, thread_block> tiled_partition(const thread_block&) {
  return {};
}

template <unsigned Size, unsigned ParentSize, class Grandparent>
VKKCC_DEVICE thread_block_tile<Size, thread_block_tile<ParentSize, Grandparent>>
tiled_partition(const thread_block_tile<ParentSize, Grandparent>&) {
  static_assert(Size <= ParentSize, "a tile cannot be larger than its parent");
  return {};
}

VKKCC_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

} // namespace cooperative_groups

#endif
