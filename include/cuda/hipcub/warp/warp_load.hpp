#include <cub/warp/warp_load.cuh>
#include <hip/hip_runtime.h>
