// The items just before and after a thread's own, in a block's tile.
#pragma once

#include <vkkcc/collectives/teams.h>

#ifdef __VKKC__

namespace VKKCC_CUB::detail {

template <class Team, class T> struct edge_items {
  raw_array<T, Team::size> firsts, lasts;

  template <int Items> __device__ void publish_first(T (&items)[Items]) {
    firsts[Team::rank()] = items[0];
  }
  template <int Items> __device__ void publish_last(T (&items)[Items]) {
    lasts[Team::rank()] = items[Items - 1];
  }

  /// Calls `visit(item, left)` for each item that has one on its left. It goes from the last item
  /// down, so `visit` may overwrite the item. `outside` is what precedes the tile, or null.
  template <int Items, class Visit>
  __device__ void with_left(T (&items)[Items], T* outside, Visit visit) {
#pragma unroll
    for (int item = Items - 1; item > 0; --item)
      visit(item, items[item - 1]);
    if (Team::rank() > 0) {
      T left = lasts[Team::rank() - 1];
      visit(0, left);
    } else if (outside) {
      visit(0, *outside);
    }
  }

  /// The mirror image of `with_left`.
  template <int Items, class Visit>
  __device__ void with_right(T (&items)[Items], T* outside, Visit visit) {
#pragma unroll
    for (int item = 0; item + 1 < Items; ++item)
      visit(item, items[item + 1]);
    if (Team::rank() + 1 < Team::size) {
      T right = firsts[Team::rank() + 1];
      visit(Items - 1, right);
    } else if (outside) {
      visit(Items - 1, *outside);
    }
  }
};

} // namespace VKKCC_CUB::detail

#endif
