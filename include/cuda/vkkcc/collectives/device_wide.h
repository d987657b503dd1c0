// CUB's device-wide algorithms, declared so that a call is one error that names it.
#pragma once

#include <cub/util_type.cuh>

#define VKKCC_CUB_REFUSE(Class, Function)                                                          \
  template <int... Numbers, class... Arguments>                                                    \
  __host__ __device__ static cudaError_t Function(Arguments&&...) __attribute__((                  \
      unavailable("cub::" #Class "::" #Function                                                    \
                  " is not supported; vkkc has only CUB's block and warp classes")));

namespace VKKCC_CUB {

struct DeviceAdjacentDifference {
  VKKCC_CUB_REFUSE(DeviceAdjacentDifference, SubtractLeft)
  VKKCC_CUB_REFUSE(DeviceAdjacentDifference, SubtractLeftCopy)
  VKKCC_CUB_REFUSE(DeviceAdjacentDifference, SubtractRight)
  VKKCC_CUB_REFUSE(DeviceAdjacentDifference, SubtractRightCopy)
};

struct DeviceCopy {
  VKKCC_CUB_REFUSE(DeviceCopy, Batched)
};

struct DeviceFor {
  VKKCC_CUB_REFUSE(DeviceFor, Bulk)
  VKKCC_CUB_REFUSE(DeviceFor, ForEach)
  VKKCC_CUB_REFUSE(DeviceFor, ForEachN)
  VKKCC_CUB_REFUSE(DeviceFor, ForEachCopy)
  VKKCC_CUB_REFUSE(DeviceFor, ForEachCopyN)
};

struct DeviceHistogram {
  VKKCC_CUB_REFUSE(DeviceHistogram, HistogramEven)
  VKKCC_CUB_REFUSE(DeviceHistogram, HistogramRange)
  VKKCC_CUB_REFUSE(DeviceHistogram, MultiHistogramEven)
  VKKCC_CUB_REFUSE(DeviceHistogram, MultiHistogramRange)
};

struct DeviceMemcpy {
  VKKCC_CUB_REFUSE(DeviceMemcpy, Batched)
};

struct DeviceMerge {
  VKKCC_CUB_REFUSE(DeviceMerge, MergeKeys)
  VKKCC_CUB_REFUSE(DeviceMerge, MergePairs)
};

struct DeviceMergeSort {
  VKKCC_CUB_REFUSE(DeviceMergeSort, SortKeys)
  VKKCC_CUB_REFUSE(DeviceMergeSort, SortKeysCopy)
  VKKCC_CUB_REFUSE(DeviceMergeSort, SortPairs)
  VKKCC_CUB_REFUSE(DeviceMergeSort, SortPairsCopy)
  VKKCC_CUB_REFUSE(DeviceMergeSort, StableSortKeys)
  VKKCC_CUB_REFUSE(DeviceMergeSort, StableSortKeysCopy)
  VKKCC_CUB_REFUSE(DeviceMergeSort, StableSortPairs)
};

struct DevicePartition {
  VKKCC_CUB_REFUSE(DevicePartition, Flagged)
  VKKCC_CUB_REFUSE(DevicePartition, If)
};

struct DeviceRadixSort {
  VKKCC_CUB_REFUSE(DeviceRadixSort, SortKeys)
  VKKCC_CUB_REFUSE(DeviceRadixSort, SortKeysDescending)
  VKKCC_CUB_REFUSE(DeviceRadixSort, SortPairs)
  VKKCC_CUB_REFUSE(DeviceRadixSort, SortPairsDescending)
};

struct DeviceReduce {
  VKKCC_CUB_REFUSE(DeviceReduce, Reduce)
  VKKCC_CUB_REFUSE(DeviceReduce, Sum)
  VKKCC_CUB_REFUSE(DeviceReduce, Min)
  VKKCC_CUB_REFUSE(DeviceReduce, Max)
  VKKCC_CUB_REFUSE(DeviceReduce, ArgMin)
  VKKCC_CUB_REFUSE(DeviceReduce, ArgMax)
  VKKCC_CUB_REFUSE(DeviceReduce, ReduceByKey)
  VKKCC_CUB_REFUSE(DeviceReduce, TransformReduce)
};

struct DeviceRunLengthEncode {
  VKKCC_CUB_REFUSE(DeviceRunLengthEncode, Encode)
  VKKCC_CUB_REFUSE(DeviceRunLengthEncode, NonTrivialRuns)
};

struct DeviceScan {
  VKKCC_CUB_REFUSE(DeviceScan, ExclusiveSum)
  VKKCC_CUB_REFUSE(DeviceScan, ExclusiveScan)
  VKKCC_CUB_REFUSE(DeviceScan, InclusiveSum)
  VKKCC_CUB_REFUSE(DeviceScan, InclusiveScan)
  VKKCC_CUB_REFUSE(DeviceScan, InclusiveScanInit)
  VKKCC_CUB_REFUSE(DeviceScan, ExclusiveSumByKey)
  VKKCC_CUB_REFUSE(DeviceScan, ExclusiveScanByKey)
  VKKCC_CUB_REFUSE(DeviceScan, InclusiveSumByKey)
  VKKCC_CUB_REFUSE(DeviceScan, InclusiveScanByKey)
};

struct DeviceSegmentedRadixSort {
  VKKCC_CUB_REFUSE(DeviceSegmentedRadixSort, SortKeys)
  VKKCC_CUB_REFUSE(DeviceSegmentedRadixSort, SortKeysDescending)
  VKKCC_CUB_REFUSE(DeviceSegmentedRadixSort, SortPairs)
  VKKCC_CUB_REFUSE(DeviceSegmentedRadixSort, SortPairsDescending)
};

struct DeviceSegmentedReduce {
  VKKCC_CUB_REFUSE(DeviceSegmentedReduce, Reduce)
  VKKCC_CUB_REFUSE(DeviceSegmentedReduce, Sum)
  VKKCC_CUB_REFUSE(DeviceSegmentedReduce, Min)
  VKKCC_CUB_REFUSE(DeviceSegmentedReduce, Max)
  VKKCC_CUB_REFUSE(DeviceSegmentedReduce, ArgMin)
  VKKCC_CUB_REFUSE(DeviceSegmentedReduce, ArgMax)
};

struct DeviceSegmentedSort {
  VKKCC_CUB_REFUSE(DeviceSegmentedSort, SortKeys)
  VKKCC_CUB_REFUSE(DeviceSegmentedSort, SortKeysDescending)
  VKKCC_CUB_REFUSE(DeviceSegmentedSort, SortPairs)
  VKKCC_CUB_REFUSE(DeviceSegmentedSort, SortPairsDescending)
  VKKCC_CUB_REFUSE(DeviceSegmentedSort, StableSortKeys)
  VKKCC_CUB_REFUSE(DeviceSegmentedSort, StableSortKeysDescending)
  VKKCC_CUB_REFUSE(DeviceSegmentedSort, StableSortPairs)
  VKKCC_CUB_REFUSE(DeviceSegmentedSort, StableSortPairsDescending)
};

struct DeviceSelect {
  VKKCC_CUB_REFUSE(DeviceSelect, Flagged)
  VKKCC_CUB_REFUSE(DeviceSelect, FlaggedIf)
  VKKCC_CUB_REFUSE(DeviceSelect, If)
  VKKCC_CUB_REFUSE(DeviceSelect, Unique)
  VKKCC_CUB_REFUSE(DeviceSelect, UniqueByKey)
};

struct DeviceSpmv {
  VKKCC_CUB_REFUSE(DeviceSpmv, CsrMV)
};

struct DeviceTransform {
  VKKCC_CUB_REFUSE(DeviceTransform, Transform)
};

} // namespace VKKCC_CUB

#undef VKKCC_CUB_REFUSE
