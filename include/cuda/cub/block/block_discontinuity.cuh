// Flags on the first and last items of runs in a block's tile.
#pragma once

#include <vkkcc/collectives/neighbors.h>

#ifdef __VKKC__

namespace VKKCC_CUB {

/// `op(left, right)` or `op(left, right, place of right)` says whether a run ends between two
/// items.
template <class T, int DimX, int DimY = 1, int DimZ = 1, int Arch = 0>
class BlockDiscontinuity
    : public detail::with_storage<detail::edge_items<detail::block_team<DimX, DimY, DimZ>, T>> {
  using team = detail::block_team<DimX, DimY, DimZ>;

public:
  using BlockDiscontinuity::with_storage::with_storage;

  template <int Items, class Flag, class Op>
  __device__ void FlagHeads(Flag (&heads)[Items], T (&input)[Items], Op op) {
    publish<true, false>(input);
    flag_heads(heads, nullptr, input, op);
  }
  template <int Items, class Flag, class Op>
  __device__ void FlagHeads(Flag (&heads)[Items], T (&input)[Items], Op op, T predecessor) {
    publish<true, false>(input);
    flag_heads(heads, &predecessor, input, op);
  }

  template <int Items, class Flag, class Op>
  __device__ void FlagTails(Flag (&tails)[Items], T (&input)[Items], Op op) {
    publish<false, true>(input);
    flag_tails(tails, nullptr, input, op);
  }
  template <int Items, class Flag, class Op>
  __device__ void FlagTails(Flag (&tails)[Items], T (&input)[Items], Op op, T successor) {
    publish<false, true>(input);
    flag_tails(tails, &successor, input, op);
  }

  template <int Items, class Flag, class Op>
  __device__ void FlagHeadsAndTails(Flag (&heads)[Items], Flag (&tails)[Items], T (&input)[Items],
                                    Op op) {
    flag_both(heads, nullptr, tails, nullptr, input, op);
  }
  template <int Items, class Flag, class Op>
  __device__ void FlagHeadsAndTails(Flag (&heads)[Items], Flag (&tails)[Items], T successor,
                                    T (&input)[Items], Op op) {
    flag_both(heads, nullptr, tails, &successor, input, op);
  }
  template <int Items, class Flag, class Op>
  __device__ void FlagHeadsAndTails(Flag (&heads)[Items], T predecessor, Flag (&tails)[Items],
                                    T (&input)[Items], Op op) {
    flag_both(heads, &predecessor, tails, nullptr, input, op);
  }
  template <int Items, class Flag, class Op>
  __device__ void FlagHeadsAndTails(Flag (&heads)[Items], T predecessor, Flag (&tails)[Items],
                                    T successor, T (&input)[Items], Op op) {
    flag_both(heads, &predecessor, tails, &successor, input, op);
  }

private:
  template <class Op>
  __device__ static auto apply(Op& op, T& left, T& right, int place, int)
      -> decltype(op(left, right, place)) {
    return op(left, right, place);
  }
  template <class Op> __device__ static auto apply(Op& op, T& left, T& right, int, long) {
    return op(left, right);
  }

  template <bool Heads, bool Tails, int Items> __device__ void publish(T (&input)[Items]) {
    if constexpr (Heads)
      this->storage_.publish_last(input);
    if constexpr (Tails)
      this->storage_.publish_first(input);
    team::sync();
  }

  template <int Items, class Flag, class Op>
  __device__ void flag_heads(Flag (&heads)[Items], T* outside, T (&input)[Items], Op& op) {
    this->storage_.with_left(input, outside, [&](int item, T& left) {
      heads[item] = apply(op, left, input[item], team::rank() * Items + item, 0);
    });
    if (!outside && team::rank() == 0)
      heads[0] = 1;
  }

  template <int Items, class Flag, class Op>
  __device__ void flag_tails(Flag (&tails)[Items], T* outside, T (&input)[Items], Op& op) {
    this->storage_.with_right(input, outside, [&](int item, T& right) {
      tails[item] = apply(op, input[item], right, team::rank() * Items + item + 1, 0);
    });
    if (!outside && team::rank() == team::size - 1)
      tails[Items - 1] = 1;
  }

  template <int Items, class Flag, class Op>
  __device__ void flag_both(Flag (&heads)[Items], T* predecessor, Flag (&tails)[Items],
                            T* successor, T (&input)[Items], Op& op) {
    publish<true, true>(input);
    flag_heads(heads, predecessor, input, op);
    flag_tails(tails, successor, input, op);
  }
};

} // namespace VKKCC_CUB

#endif
