#include <cub/block/block_scan.cuh>
#include <hip/hip_runtime.h>
