#include <cub/block/block_reduce.cuh>
#include <hip/hip_runtime.h>
