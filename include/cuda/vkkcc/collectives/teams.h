// The threads that make a CUB call together: a block, or a logical warp.
#pragma once

#include <cub/thread/thread_operators.cuh>
#include <cub/util_ptx.cuh>
#include <functional>

#ifdef __VKKC__

namespace vkkcc::collectives {
template <> inline constexpr bool is_addition<cub::Sum> = true;
template <> inline constexpr bool is_addition<std::plus<>> = true;
} // namespace vkkcc::collectives

namespace VKKCC_CUB::detail {

template <int DimX, int DimY, int DimZ> struct block_team {
  static constexpr int size = DimX * DimY * DimZ;
  static constexpr int warps = (size + 31) / 32;
  static_assert(size > 0 && size <= 1024, "a block has from 1 to 1024 threads");

  __device__ static int rank() { return RowMajorTid(DimX, DimY, DimZ); }
  __device__ static int lane() { return rank() & 31; }
  __device__ static int warp() { return rank() >> 5; }
  __device__ static void sync() { __syncthreads(); }

  /// The last warp may be partial.
  __device__ static int threads_in_warp() {
    return size % 32 == 0 || warp() < warps - 1 ? 32 : size % 32;
  }
  __device__ static unsigned lanes() { return first_lanes(threads_in_warp()); }
};

/// If `Size` is no power of two, only the first lanes of each warp take part.
template <int Size> struct warp_team {
  static constexpr int size = Size;
  static constexpr int width = PowerOfTwo<Size>::VALUE ? Size : 32;
  static_assert(Size > 0 && Size <= 32, "a logical warp has from 1 to 32 threads");

  __device__ static int rank() { return vkkcc::lane() % width; }
  __device__ static int first_lane() { return vkkcc::lane() & ~(width - 1); }
  __device__ static unsigned lanes() { return first_lanes(Size) << first_lane(); }
  __device__ static void sync() { __syncwarp(lanes()); }
};

/// Combines, in order, the values from this `lane` up to but not including `end`.
template <int MostLanes, class T, class Op>
VKKCC_DEVICE T reduce_lanes(unsigned mask, int width, int lane, int end, T value, Op& op) {
#pragma unroll
  for (int by = 1; by < MostLanes; by *= 2) {
    T after = __shfl_down_sync(mask, value, by, width);
    if (lane + by < end)
      value = op(value, after);
  }
  return value;
}

/// The same for lane 0 alone, where all lanes have one `end`.
template <int MostLanes, class T, class Op>
VKKCC_DEVICE T reduce_first_lanes(unsigned mask, int width, int lane, int end, T value, Op& op) {
  if constexpr (MostLanes == 32 && has_native_sum<Op, T>)
    return sum_of_warp(lane < end ? value : -T());
  else
    return reduce_lanes<MostLanes>(mask, width, lane, end, value, op);
}

/// Combines, in order, the values up to and including this `lane`'s.
template <int MostLanes, class T, class Op>
VKKCC_DEVICE T scan_lanes(unsigned mask, int width, int lane, T value, Op& op) {
  if constexpr (MostLanes == 32 && has_native_sum<Op, T>)
    return running_sum_of_warp(value);
#pragma unroll
  for (int by = 1; by < MostLanes; by *= 2) {
    T before = __shfl_up_sync(mask, value, by, width);
    if (lane >= by)
      value = op(before, value);
  }
  return value;
}

template <class T, int Items, class Op> VKKCC_DEVICE T reduce_items(T (&items)[Items], Op& op) {
  T total = items[0];
#pragma unroll
  for (int item = 1; item < Items; ++item)
    total = op(total, items[item]);
  return total;
}

/// The shared memory of a collective: the caller's, or else one variable for each `Storage`.
template <class Storage> class with_storage {
public:
  using TempStorage = Storage;

  __device__ with_storage() : storage_(own_storage()) {}
  __device__ with_storage(Storage& storage) : storage_(storage) {}

protected:
  Storage& storage_;

private:
  __device__ static Storage& own_storage() {
    __shared__ Storage storage;
    return storage;
  }
};

/// Shared memory for a collective `Owner`, which keeps it apart from that of other classes.
template <class Owner, class T, int Count> struct slots : raw_array<T, Count> {};

/// Skips a slot after every 32, so that threads that stride by a power of two use different banks.
VKKCC_SHARED constexpr int padded(int index) { return index + (index >> 5); }

} // namespace VKKCC_CUB::detail

#endif
