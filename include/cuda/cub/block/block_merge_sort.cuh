// A stable sort of a block's tile by any comparison.
#pragma once

#include <vkkcc/collectives/merge_sort.h>

#ifdef __VKKC__

namespace VKKCC_CUB {

template <class Key, int DimX, int Items, class Value = NullType, int DimY = 1, int DimZ = 1>
class BlockMergeSort
    : public detail::merge_sorter<detail::block_team<DimX, DimY, DimZ>, Key, Value, Items> {
public:
  using BlockMergeSort::merge_sorter::merge_sorter;
};

} // namespace VKKCC_CUB

#endif
