// Reductions over a block. Thread 0 gets the result.
#pragma once

#include <cub/warp/warp_reduce.cuh>

namespace VKKCC_CUB {

/// All are served by one method, which keeps the order of the operands.
enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS,
  BLOCK_REDUCE_WARP_REDUCTIONS_NONDETERMINISTIC,
};

#ifdef __VKKC__

namespace detail {
template <class T, class Team>
using reduce_storage = with_storage<slots<BlockReduceAlgorithm, T, Team::warps>>;
} // namespace detail

template <class T, int DimX, BlockReduceAlgorithm Algorithm = BLOCK_REDUCE_WARP_REDUCTIONS,
          int DimY = 1, int DimZ = 1, int Arch = 0>
class BlockReduce : public detail::reduce_storage<T, detail::block_team<DimX, DimY, DimZ>> {
  using team = detail::block_team<DimX, DimY, DimZ>;
  using base = detail::reduce_storage<T, team>;

public:
  using base::base;

  /// Only the first `valid_threads` threads' inputs count.
  template <class Op> __device__ T Reduce(T input, Op op, int valid_threads = team::size) {
    int valid = valid_threads < team::size ? valid_threads : team::size;
    int end = valid == team::warps * 32 ? 32 : CUB_MIN(32, valid - team::warp() * 32);
    T total = detail::reduce_first_lanes<CUB_MIN(32, team::size)>(team::lanes(), 32, team::lane(),
                                                                  end, input, op);
    if (team::warps > 1 && team::lane() == 0)
      this->storage_[team::warp()] = total;
    team::sync();
    if (team::rank() == 0) {
#pragma unroll
      for (int warp = 1; warp < team::warps; ++warp)
        if (warp * 32 < valid) {
          T next = this->storage_[warp];
          total = op(total, next);
        }
    }
    return total;
  }
  template <int Items, class Op> __device__ T Reduce(T (&input)[Items], Op op) {
    return Reduce(detail::reduce_items(input, op), op);
  }

  __device__ T Sum(T input, int valid_threads = team::size) {
    return Reduce(input, cub::Sum(), valid_threads);
  }
  template <int Items> __device__ T Sum(T (&input)[Items]) { return Reduce(input, cub::Sum()); }
};

#endif

} // namespace VKKCC_CUB
