// Loads of a tile from memory into a logical warp's threads.
#pragma once

#include <cub/block/block_load.cuh>

namespace VKKCC_CUB {

enum WarpLoadAlgorithm {
  WARP_LOAD_DIRECT,
  WARP_LOAD_STRIPED,
  WARP_LOAD_VECTORIZE,
  WARP_LOAD_TRANSPOSE
};

#ifdef __VKKC__

namespace detail {
constexpr transfer transfer_of(WarpLoadAlgorithm algorithm) {
  if (algorithm == WARP_LOAD_DIRECT || algorithm == WARP_LOAD_VECTORIZE)
    return transfer::blocked;
  return algorithm == WARP_LOAD_STRIPED ? transfer::striped : transfer::transposed;
}
} // namespace detail

template <class T, int Items, WarpLoadAlgorithm Algorithm = WARP_LOAD_DIRECT, int Threads = 32,
          int Arch = 0>
class WarpLoad
    : public detail::loader<detail::warp_team<Threads>, T, Items, detail::transfer_of(Algorithm)> {
public:
  __device__ WarpLoad(typename WarpLoad::TempStorage& storage) : WarpLoad::loader(storage) {}
};

#endif

} // namespace VKKCC_CUB
