// Moves of a tile between arrangements over a logical warp's threads.
#pragma once

#include <vkkcc/collectives/arrangements.h>

namespace VKKCC_CUB {

/// Both go through shared memory.
enum WarpExchangeAlgorithm { WARP_EXCHANGE_SMEM, WARP_EXCHANGE_SHUFFLE };

#ifdef __VKKC__

template <class T, int Items, int Threads = 32, int Arch = 0,
          WarpExchangeAlgorithm Algorithm = WARP_EXCHANGE_SMEM>
class WarpExchange : public detail::exchanger<detail::warp_team<Threads>, T, Items> {
public:
  __device__ explicit WarpExchange(typename WarpExchange::TempStorage& storage)
      : WarpExchange::exchanger(storage) {}
};

#endif

} // namespace VKKCC_CUB
