// Reductions over a logical warp. The first lane of the warp, or of each segment, gets the result.
#pragma once

#include <vkkcc/collectives/teams.h>

#ifdef __VKKC__

namespace VKKCC_CUB {

template <class T, int Threads = 32, int Arch = 0> class WarpReduce {
  using team = detail::warp_team<Threads>;

public:
  struct TempStorage {};

  __device__ WarpReduce(TempStorage&) {}

  template <class Op> __device__ T Reduce(T input, Op op, int valid_items = Threads) {
    return detail::reduce_first_lanes<Threads>(team::lanes(), team::width, team::rank(),
                                               valid_items < Threads ? valid_items : Threads, input,
                                               op);
  }
  template <int Items, class Op> __device__ T Reduce(T (&input)[Items], Op op) {
    return Reduce(detail::reduce_items(input, op), op);
  }

  __device__ T Sum(T input, int valid = Threads) { return Reduce(input, cub::Sum(), valid); }
  __device__ T Max(T input, int valid = Threads) { return Reduce(input, cub::Max(), valid); }
  __device__ T Min(T input, int valid = Threads) { return Reduce(input, cub::Min(), valid); }
  template <int Items> __device__ T Sum(T (&input)[Items]) { return Reduce(input, cub::Sum()); }
  template <int Items> __device__ T Max(T (&input)[Items]) { return Reduce(input, cub::Max()); }
  template <int Items> __device__ T Min(T (&input)[Items]) { return Reduce(input, cub::Min()); }

  template <class Flag, class Op> __device__ T HeadSegmentedReduce(T input, Flag head, Op op) {
    return reduce_to_tail(input, flagged(head) >> 1, op);
  }
  template <class Flag, class Op> __device__ T TailSegmentedReduce(T input, Flag tail, Op op) {
    return reduce_to_tail(input, flagged(tail), op);
  }
  template <class Flag> __device__ T HeadSegmentedSum(T input, Flag head) {
    return HeadSegmentedReduce(input, head, cub::Sum());
  }
  template <class Flag> __device__ T TailSegmentedSum(T input, Flag tail) {
    return TailSegmentedReduce(input, tail, cub::Sum());
  }

private:
  template <class Flag> __device__ static unsigned flagged(Flag flag) {
    return (__ballot_sync(team::lanes(), flag ? 1 : 0) & team::lanes()) >> team::first_lane();
  }

  template <class Op> __device__ T reduce_to_tail(T input, unsigned tails, Op op) {
    tails |= 1u << (Threads - 1);
    int end = team::rank() + __ffs(tails >> team::rank());
    return detail::reduce_lanes<Threads>(team::lanes(), team::width, team::rank(), end, input, op);
  }
};

} // namespace VKKCC_CUB

#endif
