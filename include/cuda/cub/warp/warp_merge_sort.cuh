// A stable sort of a logical warp's tile by any comparison.
#pragma once

#include <vkkcc/collectives/merge_sort.h>

#ifdef __VKKC__

namespace VKKCC_CUB {

template <class Key, int Items, int Threads = 32, class Value = NullType, int Arch = 0>
class WarpMergeSort : public detail::merge_sorter<detail::warp_team<Threads>, Key, Value, Items> {
public:
  __device__ WarpMergeSort(typename WarpMergeSort::TempStorage& storage)
      : WarpMergeSort::merge_sorter(storage) {}
};

} // namespace VKKCC_CUB

#endif
