#include <cub/block/block_load.cuh>
#include <hip/hip_runtime.h>
