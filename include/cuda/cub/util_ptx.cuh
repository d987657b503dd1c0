// CUB's names for a thread's place in its warp, and its shuffles of any type.
#pragma once

#include <cub/util_type.cuh>
#include <vkkcc/collectives/lanes.h>

#ifdef __VKKC__

namespace VKKCC_CUB {

namespace detail {
using namespace vkkcc::collectives;
} // namespace detail

VKKCC_DEVICE unsigned LaneId() { return vkkcc::lane(); }
VKKCC_DEVICE unsigned WarpId() { return detail::rank_in_block() / 32; }
VKKCC_DEVICE unsigned LaneMaskLt() { return (1u << LaneId()) - 1; }
VKKCC_DEVICE unsigned LaneMaskLe() { return detail::first_lanes(LaneId() + 1); }
VKKCC_DEVICE unsigned LaneMaskGt() { return ~LaneMaskLe(); }
VKKCC_DEVICE unsigned LaneMaskGe() { return ~LaneMaskLt(); }

VKKCC_DEVICE int RowMajorTid(int dim_x, int dim_y, int dim_z) {
  return threadIdx.x + (dim_y == 1 ? 0 : threadIdx.y * dim_x) +
         (dim_z == 1 ? 0 : threadIdx.z * dim_x * dim_y);
}

/// The lanes of logical warp `index`. If `Threads` is no power of two, a warp holds only one.
template <int Threads> VKKCC_SHARED unsigned WarpMask(unsigned index) {
  return detail::first_lanes(Threads) << (PowerOfTwo<Threads>::VALUE ? index * Threads % 32 : 0);
}

template <int Threads, class T> VKKCC_DEVICE T ShuffleIndex(T value, int source, unsigned mask) {
  return __shfl_sync(mask, value, source, Threads);
}
template <int Threads, class T>
VKKCC_DEVICE T ShuffleUp(T value, int by, int first_lane, unsigned mask) {
  T moved = __shfl_up_sync(mask, value, by, Threads);
  return static_cast<int>(LaneId() % Threads) - by >= first_lane ? moved : value;
}
template <int Threads, class T>
VKKCC_DEVICE T ShuffleDown(T value, int by, int last_lane, unsigned mask) {
  T moved = __shfl_down_sync(mask, value, by, Threads);
  return static_cast<int>(LaneId() % Threads) + by <= last_lane ? moved : value;
}

} // namespace VKKCC_CUB

#endif
