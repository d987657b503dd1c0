#include <cub/warp/warp_store.cuh>
#include <hip/hip_runtime.h>
