// Moves of a tile between arrangements over a block's threads.
#pragma once

#include <vkkcc/collectives/arrangements.h>

#ifdef __VKKC__

namespace VKKCC_CUB {

/// The storage holds the whole tile, with or without `TimeSliced`.
template <class T, int DimX, int Items, bool TimeSliced = false, int DimY = 1, int DimZ = 1,
          int Arch = 0>
class BlockExchange : public detail::exchanger<detail::block_team<DimX, DimY, DimZ>, T, Items> {
  using team = detail::block_team<DimX, DimY, DimZ>;
  using base = detail::exchanger<team, T, Items>;

public:
  using base::base;

  template <class Out>
  __device__ void WarpStripedToBlocked(const T (&input)[Items], Out (&output)[Items]) {
    this->storage_.move(input, own_warp_striped(), output, base::own_blocked());
  }
  template <class Out>
  __device__ void BlockedToWarpStriped(const T (&input)[Items], Out (&output)[Items]) {
    this->storage_.move(input, base::own_blocked(), output, own_warp_striped());
  }
  template <class Out, class Rank>
  __device__ void ScatterToBlocked(const T (&input)[Items], Out (&output)[Items],
                                   Rank (&ranks)[Items]) {
    this->storage_.move(input, ranks, output, base::own_blocked());
  }
  /// Leaves out the items whose rank is negative.
  template <class Out, class Rank>
  __device__ void ScatterToStripedGuarded(const T (&input)[Items], Out (&output)[Items],
                                          Rank (&ranks)[Items]) {
    this->storage_.template move<true>(input, ranks, output, base::own_striped());
  }
  template <class Out, class Rank, class Flag>
  __device__ void ScatterToStripedFlagged(const T (&input)[Items], Out (&output)[Items],
                                          Rank (&ranks)[Items], Flag (&is_valid)[Items]) {
    int guarded[Items];
#pragma unroll
    for (int item = 0; item < Items; ++item)
      guarded[item] = is_valid[item] ? static_cast<int>(ranks[item]) : -1;
    ScatterToStripedGuarded(input, output, guarded);
  }

  __device__ void WarpStripedToBlocked(T (&items)[Items]) { WarpStripedToBlocked(items, items); }
  __device__ void BlockedToWarpStriped(T (&items)[Items]) { BlockedToWarpStriped(items, items); }
  template <class Rank> __device__ void ScatterToBlocked(T (&items)[Items], Rank (&ranks)[Items]) {
    ScatterToBlocked(items, items, ranks);
  }
  template <class Rank>
  __device__ void ScatterToStripedGuarded(T (&items)[Items], Rank (&ranks)[Items]) {
    ScatterToStripedGuarded(items, items, ranks);
  }
  template <class Rank, class Flag>
  __device__ void ScatterToStripedFlagged(T (&items)[Items], Rank (&ranks)[Items],
                                          Flag (&is_valid)[Items]) {
    ScatterToStripedFlagged(items, items, ranks, is_valid);
  }

private:
  __device__ static detail::places own_warp_striped() {
    return detail::warp_striped<Items>(team::rank(), team::threads_in_warp());
  }
};

} // namespace VKKCC_CUB

#endif
