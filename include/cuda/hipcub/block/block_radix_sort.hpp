#include <cub/block/block_radix_sort.cuh>
#include <hip/hip_runtime.h>
