#include <cub/block/block_shuffle.cuh>
#include <hip/hip_runtime.h>
