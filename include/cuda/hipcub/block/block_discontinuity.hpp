#include <cub/block/block_discontinuity.cuh>
#include <hip/hip_runtime.h>
