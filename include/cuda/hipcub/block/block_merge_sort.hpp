#include <cub/block/block_merge_sort.cuh>
#include <hip/hip_runtime.h>
