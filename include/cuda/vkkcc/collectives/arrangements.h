// The ways in which a tile of items is dealt to a team's threads, and moves between them.
#pragma once

#include <vkkcc/collectives/teams.h>

#ifdef __VKKC__

namespace VKKCC_CUB::detail {

/// A thread holds the tile's items `first`, `first + step`, and so on.
struct places {
  int first, step;
  __device__ int operator[](int item) const { return first + item * step; }
};

template <int Items> VKKCC_DEVICE places blocked(int rank) { return {rank * Items, 1}; }
template <int Threads> VKKCC_DEVICE places striped(int rank) { return {rank, Threads}; }
template <int Items> VKKCC_DEVICE places warp_striped(int rank, int threads_in_warp = 32) {
  return {(rank & ~31) * Items + (rank & 31), threads_in_warp};
}

template <class Iterator, class T, int Items>
VKKCC_DEVICE void load(places from, Iterator source, T (&items)[Items]) {
#pragma unroll
  for (int item = 0; item < Items; ++item)
    items[item] = source[from[item]];
}
template <class Iterator, class T, int Items>
VKKCC_DEVICE void load(places from, Iterator source, T (&items)[Items], int valid_items) {
#pragma unroll
  for (int item = 0; item < Items; ++item)
    if (from[item] < valid_items)
      items[item] = source[from[item]];
}
template <class Iterator, class T, int Items, class Filler>
VKKCC_DEVICE void load(places from, Iterator source, T (&items)[Items], int valid_items,
                       Filler filler) {
#pragma unroll
  for (int item = 0; item < Items; ++item)
    items[item] = filler;
  detail::load(from, source, items, valid_items);
}

template <class Iterator, class T, int Items>
VKKCC_DEVICE void store(places to, Iterator target, T (&items)[Items]) {
#pragma unroll
  for (int item = 0; item < Items; ++item)
    target[to[item]] = items[item];
}
template <class Iterator, class T, int Items>
VKKCC_DEVICE void store(places to, Iterator target, T (&items)[Items], int valid_items) {
#pragma unroll
  for (int item = 0; item < Items; ++item)
    if (to[item] < valid_items)
      target[to[item]] = items[item];
}

/// A whole tile in shared memory.
template <class Team, class T, int Items> struct shared_tile {
  static constexpr bool pads = Items > 4 && PowerOfTwo<Items>::VALUE;
  static constexpr int size = Team::size * Items;

  raw_array<T, pads ? padded(size) : size> room;

  __device__ T& operator[](int place) { return room[pads ? padded(place) : place]; }

  /// Puts `input[i]` at the place `to[i]`, unless that is negative and `Guarded`. Then takes
  /// `output[i]` from the place `from[i]`.
  template <bool Guarded = false, class In, class To, class Out, class From>
  __device__ void move(const In (&input)[Items], const To& to, Out (&output)[Items],
                       const From& from) {
#pragma unroll
    for (int item = 0; item < Items; ++item)
      if (!Guarded || to[item] >= 0)
        (*this)[to[item]] = input[item];
    Team::sync();
#pragma unroll
    for (int item = 0; item < Items; ++item)
      output[item] = (*this)[from[item]];
  }
};

/// What BlockExchange and WarpExchange share.
template <class Team, class T, int Items>
class exchanger : public with_storage<shared_tile<Team, T, Items>> {
public:
  using with_storage<shared_tile<Team, T, Items>>::with_storage;

  template <class Out>
  __device__ void StripedToBlocked(const T (&input)[Items], Out (&output)[Items]) {
    this->storage_.move(input, own_striped(), output, own_blocked());
  }
  template <class Out>
  __device__ void BlockedToStriped(const T (&input)[Items], Out (&output)[Items]) {
    this->storage_.move(input, own_blocked(), output, own_striped());
  }
  template <class Out, class Rank>
  __device__ void ScatterToStriped(const T (&input)[Items], Out (&output)[Items],
                                   Rank (&ranks)[Items]) {
    this->storage_.move(input, ranks, output, own_striped());
  }

  __device__ void StripedToBlocked(T (&items)[Items]) { StripedToBlocked(items, items); }
  __device__ void BlockedToStriped(T (&items)[Items]) { BlockedToStriped(items, items); }
  template <class Rank> __device__ void ScatterToStriped(T (&items)[Items], Rank (&ranks)[Items]) {
    ScatterToStriped(items, items, ranks);
  }

protected:
  __device__ static places own_blocked() { return blocked<Items>(Team::rank()); }
  __device__ static places own_striped() { return striped<Team::size>(Team::rank()); }
};

/// How a load or a store reaches memory, and what the threads hold.
enum class transfer {
  blocked,
  striped,
  transposed, ///< Memory is reached in stripes, and the threads hold blocks.
};

template <class Team, class T, int Items, transfer How>
using transfer_storage = with_storage<
    std::conditional_t<How == transfer::transposed, shared_tile<Team, T, Items>, NullType>>;

template <class Team, int Items, transfer How> VKKCC_DEVICE places places_in_memory() {
  return How == transfer::blocked ? blocked<Items>(Team::rank())
                                  : striped<Team::size>(Team::rank());
}

template <class Team, class T, int Items, transfer How>
class loader : public transfer_storage<Team, T, Items, How> {
  using base = transfer_storage<Team, T, Items, How>;

public:
  using base::base;

  /// `limit` is nothing, the number of valid items, or that and a filler for the others.
  template <class Iterator, class... Limit>
  __device__ void Load(Iterator source, T (&items)[Items], Limit... limit) {
    places from = places_in_memory<Team, Items, How>();
    detail::load(from, source, items, limit...);
    if constexpr (How == transfer::transposed)
      this->storage_.move(items, from, items, blocked<Items>(Team::rank()));
  }
};

template <class Team, class T, int Items, transfer How>
class storer : public transfer_storage<Team, T, Items, How> {
  using base = transfer_storage<Team, T, Items, How>;

public:
  using base::base;

  /// `limit` is nothing, or the number of valid items.
  template <class Iterator, class... Limit>
  __device__ void Store(Iterator target, T (&items)[Items], Limit... limit) {
    places to = places_in_memory<Team, Items, How>();
    if constexpr (How == transfer::transposed)
      this->storage_.move(items, blocked<Items>(Team::rank()), items, to);
    detail::store(to, target, items, limit...);
  }
};

} // namespace VKKCC_CUB::detail

#endif
