#include <cub/warp/warp_scan.cuh>
#include <hip/hip_runtime.h>
