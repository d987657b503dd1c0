#include <cub/warp/warp_merge_sort.cuh>
#include <hip/hip_runtime.h>
