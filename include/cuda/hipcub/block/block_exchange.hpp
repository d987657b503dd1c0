#include <cub/block/block_exchange.cuh>
#include <hip/hip_runtime.h>
