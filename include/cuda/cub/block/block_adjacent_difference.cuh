// Differences between neighbors in a block's tile. An item without a neighbor is copied.
#pragma once

#include <vkkcc/collectives/neighbors.h>

#ifdef __VKKC__

namespace VKKCC_CUB {

template <class T, int DimX, int DimY = 1, int DimZ = 1, int Arch = 0>
class BlockAdjacentDifference
    : public detail::with_storage<detail::edge_items<detail::block_team<DimX, DimY, DimZ>, T>> {
  using team = detail::block_team<DimX, DimY, DimZ>;

public:
  using BlockAdjacentDifference::with_storage::with_storage;

  template <int Items, class Out, class Op>
  __device__ void SubtractLeft(T (&input)[Items], Out (&output)[Items], Op op) {
    subtract_left<false>(input, output, op, 0, nullptr);
  }
  template <int Items, class Out, class Op>
  __device__ void SubtractLeft(T (&input)[Items], Out (&output)[Items], Op op, T predecessor) {
    subtract_left<false>(input, output, op, 0, &predecessor);
  }
  template <int Items, class Out, class Op>
  __device__ void SubtractLeftPartialTile(T (&input)[Items], Out (&output)[Items], Op op,
                                          int valid) {
    subtract_left<true>(input, output, op, valid, nullptr);
  }
  template <int Items, class Out, class Op>
  __device__ void SubtractLeftPartialTile(T (&input)[Items], Out (&output)[Items], Op op, int valid,
                                          T predecessor) {
    subtract_left<true>(input, output, op, valid, &predecessor);
  }

  template <int Items, class Out, class Op>
  __device__ void SubtractRight(T (&input)[Items], Out (&output)[Items], Op op) {
    subtract_right<false>(input, output, op, 0, nullptr);
  }
  template <int Items, class Out, class Op>
  __device__ void SubtractRight(T (&input)[Items], Out (&output)[Items], Op op, T successor) {
    subtract_right<false>(input, output, op, 0, &successor);
  }
  template <int Items, class Out, class Op>
  __device__ void SubtractRightPartialTile(T (&input)[Items], Out (&output)[Items], Op op,
                                           int valid) {
    subtract_right<true>(input, output, op, valid, nullptr);
  }

private:
  template <bool Partial, int Items, class Out, class Op>
  __device__ void subtract_left(T (&input)[Items], Out (&output)[Items], Op& op, int valid,
                                T* outside) {
    this->storage_.publish_last(input);
    team::sync();
    this->storage_.with_left(input, outside, [&](int item, T& left) {
      if (!Partial || team::rank() * Items + item < valid)
        output[item] = op(input[item], left);
      else
        output[item] = input[item];
    });
    if (!outside && team::rank() == 0)
      output[0] = input[0];
  }

  template <bool Partial, int Items, class Out, class Op>
  __device__ void subtract_right(T (&input)[Items], Out (&output)[Items], Op& op, int valid,
                                 T* outside) {
    this->storage_.publish_first(input);
    team::sync();
    this->storage_.with_right(input, outside, [&](int item, T& right) {
      if (!Partial || team::rank() * Items + item + 1 < valid)
        output[item] = op(input[item], right);
      else
        output[item] = input[item];
    });
    if (!outside && team::rank() == team::size - 1)
      output[Items - 1] = input[Items - 1];
  }
};

} // namespace VKKCC_CUB

#endif
