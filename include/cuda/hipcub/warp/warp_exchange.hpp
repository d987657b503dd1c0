#include <cub/warp/warp_exchange.cuh>
#include <hip/hip_runtime.h>
