// A stable merge sort by a team. Each thread sorts its own items; then runs are merged in pairs,
// with each thread finding by bisection where its share of the merged run begins.
#pragma once

#include <vkkcc/collectives/arrangements.h>

#ifdef __VKKC__

namespace VKKCC_CUB::detail {

template <class Team, class Key, class Value, int Items> union sort_tiles {
  shared_tile<Team, Key, Items> keys;
  shared_tile<Team, Value, Items> values;
};

template <class Team, class Key, class Value, int Items>
class merge_sorter : public with_storage<sort_tiles<Team, Key, Value, Items>> {
  using base = with_storage<sort_tiles<Team, Key, Value, Items>>;
  static constexpr int tile_size = Team::size * Items;

public:
  using base::base;

  template <class Less> __device__ void Sort(Key (&keys)[Items], Less less) {
    Sort(keys, less, tile_size, keys[0]);
  }
  template <class Less>
  __device__ void Sort(Key (&keys)[Items], Value (&values)[Items], Less less) {
    sort(keys, values, less, tile_size);
  }
  /// Items past `valid_items` stay where they are, so the filler is not needed.
  template <class Less> __device__ void Sort(Key (&keys)[Items], Less less, int valid_items, Key) {
    NullType none[Items];
    sort(keys, none, less, valid_items);
  }
  template <class Less>
  __device__ void Sort(Key (&keys)[Items], Value (&values)[Items], Less less, int valid_items,
                       Key) {
    sort(keys, values, less, valid_items);
  }
  template <class... Arguments> __device__ void StableSort(Arguments&&... arguments) {
    Sort(arguments...);
  }

private:
  template <class T> __device__ static void swap_next(T (&items)[Items], int item) {
    T held = items[item];
    items[item] = items[item + 1];
    items[item + 1] = held;
  }

  /// Odd-even transposition, whose indices are all constants.
  template <class Carried, class Less>
  __device__ static void sort_own(Key (&keys)[Items], Carried (&values)[Items], Less& less,
                                  int count) {
#pragma unroll
    for (int round = 0; round < Items; ++round)
#pragma unroll
      for (int item = round % 2; item + 1 < Items; item += 2)
        if (item + 1 < count && less(keys[item + 1], keys[item])) {
          swap_next(keys, item);
          swap_next(values, item);
        }
  }

  /// Finds the places that this thread's items come from, when runs of `run` items are merged.
  template <class Less>
  __device__ void find_sources(int (&sources)[Items], Less& less, int run, int valid) {
    auto& tile = this->storage_.keys;
    int own = Team::rank() * Items, start = own / (2 * run) * (2 * run);
    int middle = CUB_MIN(start + run, valid), end = CUB_MIN(start + 2 * run, valid);
    // Of the `own - start` merged items before this thread's, those before `left` are the left
    // run's.
    int left = CUB_MAX(start, own - (end - middle)), limit = CUB_MIN(own, middle);
    while (left < limit) {
      int probe = (left + limit) >> 1;
      if (less(tile[middle + own - probe - 1], tile[probe]))
        limit = probe;
      else
        left = probe + 1;
    }
    int right = middle + own - left;
#pragma unroll
    for (int item = 0; item < Items; ++item) {
      if (own + item >= valid)
        sources[item] = own + item;
      else if (left >= middle || (right < end && less(tile[right], tile[left])))
        sources[item] = right++;
      else
        sources[item] = left++;
    }
  }

  template <class Carried, class Less>
  __device__ void sort(Key (&keys)[Items], Carried (&values)[Items], Less& less, int valid) {
    valid = CUB_MIN(valid, tile_size);
    places own = blocked<Items>(Team::rank());
    sort_own(keys, values, less, valid - own.first);
    for (int run = Items; run < tile_size; run *= 2) {
      Team::sync();
#pragma unroll
      for (int item = 0; item < Items; ++item)
        this->storage_.keys[own[item]] = keys[item];
      Team::sync();
      int sources[Items];
      find_sources(sources, less, run, valid);
#pragma unroll
      for (int item = 0; item < Items; ++item)
        keys[item] = this->storage_.keys[sources[item]];
      if constexpr (!std::is_same<Carried, NullType>::value) {
        Team::sync();
        this->storage_.values.move(values, own, values, sources);
      }
    }
  }
};

} // namespace VKKCC_CUB::detail

#endif
