#include <cub/warp/warp_reduce.cuh>
#include <hip/hip_runtime.h>
