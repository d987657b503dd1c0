#include <cub/block/block_histogram.cuh>
#include <hip/hip_runtime.h>
