// Stores of a tile to memory from a block's threads.
#pragma once

#include <cub/block/block_exchange.cuh>

namespace VKKCC_CUB {

enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED,
};

#ifdef __VKKC__

namespace detail {
constexpr transfer transfer_of(BlockStoreAlgorithm algorithm) {
  if (algorithm == BLOCK_STORE_DIRECT || algorithm == BLOCK_STORE_VECTORIZE)
    return transfer::blocked;
  return algorithm == BLOCK_STORE_STRIPED ? transfer::striped : transfer::transposed;
}
} // namespace detail

template <class T, int DimX, int Items, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT,
          int DimY = 1, int DimZ = 1, int Arch = 0>
class BlockStore : public detail::storer<detail::block_team<DimX, DimY, DimZ>, T, Items,
                                         detail::transfer_of(Algorithm)> {
public:
  using BlockStore::storer::storer;
};

// `limit` is nothing, or the number of valid items.
template <class T, int Items, class Iterator, class... Limit>
VKKCC_DEVICE void StoreDirectBlocked(int rank, Iterator target, T (&items)[Items], Limit... limit) {
  detail::store(detail::blocked<Items>(rank), target, items, limit...);
}
template <int Threads, class T, int Items, class Iterator, class... Limit>
VKKCC_DEVICE void StoreDirectStriped(int rank, Iterator target, T (&items)[Items], Limit... limit) {
  detail::store(detail::striped<Threads>(rank), target, items, limit...);
}
template <class T, int Items, class Iterator, class... Limit>
VKKCC_DEVICE void StoreDirectWarpStriped(int rank, Iterator target, T (&items)[Items],
                                         Limit... limit) {
  detail::store(detail::warp_striped<Items>(rank), target, items, limit...);
}
template <class T, int Items>
VKKCC_DEVICE void StoreDirectBlockedVectorized(int rank, T* target, T (&items)[Items]) {
  StoreDirectBlocked(rank, target, items);
}

#endif

} // namespace VKKCC_CUB
