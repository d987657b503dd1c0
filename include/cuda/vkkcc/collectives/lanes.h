// What cooperative groups, CUB and wmma share: a thread's place, masks of lanes, and sums.
#pragma once

#include <cuda_runtime.h>

#ifdef __VKKC__

namespace vkkcc::collectives {

static_assert(warpSize == 32, "cooperative groups, CUB and wmma need warps of 32 lanes");

constexpr unsigned all_lanes = 0xffffffffu;

VKKCC_DEVICE unsigned rank_in_block() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
VKKCC_DEVICE unsigned threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }

/// The mask of lanes 0 to `count` - 1, for `count` from 1 to 32.
VKKCC_SHARED constexpr unsigned first_lanes(unsigned count) { return all_lanes >> (32 - count); }

/// The lanes of this thread's tile, in a warp that is cut into tiles of `size`, a power of two.
VKKCC_DEVICE unsigned tile_lanes(unsigned size) {
  return first_lanes(size) << (vkkcc::lane() & ~(size - 1));
}

template <class Op> constexpr bool is_addition = false;

/// Whether one subgroup operation can apply `Op` over a whole warp, in place of five shuffles.
template <class Op, class T>
constexpr bool has_native_sum =
    is_addition<__decay(Op)> && __is_arithmetic(T) && (sizeof(T) == 4 || sizeof(T) == 8);

template <vkk::builtin::scan_kind Kind, class T> VKKCC_DEVICE T native_sum(T value) {
  constexpr auto add = vkk::builtin::operation::add;
  if constexpr (__is_floating_point(T))
    return vkk::builtin::subgroup_scan(add, Kind, value);
  else if constexpr (sizeof(T) == 4)
    return vkk::builtin::subgroup_scan(add, Kind, static_cast<unsigned>(value));
  else
    return vkk::builtin::subgroup_scan(add, Kind, static_cast<unsigned long>(value));
}
template <class T> VKKCC_DEVICE T sum_of_warp(T value) {
  return native_sum<vkk::builtin::scan_kind::reduce>(value);
}
template <class T> VKKCC_DEVICE T running_sum_of_warp(T value) {
  return native_sum<vkk::builtin::scan_kind::inclusive>(value);
}

/// Room for values whose constructors must not run, as in a `__shared__` variable or a union.
template <class T, int Count> struct raw_array {
  alignas(T) unsigned char bytes[Count * sizeof(T)];
  __device__ T& operator[](int index) { return reinterpret_cast<T*>(bytes)[index]; }
};

} // namespace vkkcc::collectives

#endif
