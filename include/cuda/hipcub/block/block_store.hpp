#include <cub/block/block_store.cuh>
#include <hip/hip_runtime.h>
