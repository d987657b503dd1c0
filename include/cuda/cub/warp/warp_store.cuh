// Stores of a tile to memory from a logical warp's threads.
#pragma once

#include <cub/block/block_store.cuh>

namespace VKKCC_CUB {

enum WarpStoreAlgorithm {
  WARP_STORE_DIRECT,
  WARP_STORE_STRIPED,
  WARP_STORE_VECTORIZE,
  WARP_STORE_TRANSPOSE
};

#ifdef __VKKC__

namespace detail {
constexpr transfer transfer_of(WarpStoreAlgorithm algorithm) {
  if (algorithm == WARP_STORE_DIRECT || algorithm == WARP_STORE_VECTORIZE)
    return transfer::blocked;
  return algorithm == WARP_STORE_STRIPED ? transfer::striped : transfer::transposed;
}
} // namespace detail

template <class T, int Items, WarpStoreAlgorithm Algorithm = WARP_STORE_DIRECT, int Threads = 32,
          int Arch = 0>
class WarpStore
    : public detail::storer<detail::warp_team<Threads>, T, Items, detail::transfer_of(Algorithm)> {
public:
  __device__ WarpStore(typename WarpStore::TempStorage& storage) : WarpStore::storer(storage) {}
};

#endif

} // namespace VKKCC_CUB
