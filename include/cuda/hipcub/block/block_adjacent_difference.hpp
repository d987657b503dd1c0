#include <cub/block/block_adjacent_difference.cuh>
#include <hip/hip_runtime.h>
