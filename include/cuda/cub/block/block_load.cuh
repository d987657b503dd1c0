// Loads of a tile from memory into a block's threads.
#pragma once

#include <cub/block/block_exchange.cuh>

namespace VKKCC_CUB {

enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED,
};

#ifdef __VKKC__

namespace detail {
constexpr transfer transfer_of(BlockLoadAlgorithm algorithm) {
  if (algorithm == BLOCK_LOAD_DIRECT || algorithm == BLOCK_LOAD_VECTORIZE)
    return transfer::blocked;
  return algorithm == BLOCK_LOAD_STRIPED ? transfer::striped : transfer::transposed;
}
} // namespace detail

template <class T, int DimX, int Items, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT,
          int DimY = 1, int DimZ = 1, int Arch = 0>
class BlockLoad : public detail::loader<detail::block_team<DimX, DimY, DimZ>, T, Items,
                                        detail::transfer_of(Algorithm)> {
public:
  using BlockLoad::loader::loader;
};

// `limit` is nothing, the number of valid items, or that and a filler for the others.
template <class T, int Items, class Iterator, class... Limit>
VKKCC_DEVICE void LoadDirectBlocked(int rank, Iterator source, T (&items)[Items], Limit... limit) {
  detail::load(detail::blocked<Items>(rank), source, items, limit...);
}
template <int Threads, class T, int Items, class Iterator, class... Limit>
VKKCC_DEVICE void LoadDirectStriped(int rank, Iterator source, T (&items)[Items], Limit... limit) {
  detail::load(detail::striped<Threads>(rank), source, items, limit...);
}
template <class T, int Items, class Iterator, class... Limit>
VKKCC_DEVICE void LoadDirectWarpStriped(int rank, Iterator source, T (&items)[Items],
                                        Limit... limit) {
  detail::load(detail::warp_striped<Items>(rank), source, items, limit...);
}
template <class T, int Items>
VKKCC_DEVICE void LoadDirectBlockedVectorized(int rank, const T* source, T (&items)[Items]) {
  LoadDirectBlocked(rank, source, items);
}

#endif

} // namespace VKKCC_CUB
