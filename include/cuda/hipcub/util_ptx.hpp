#include <cub/util_ptx.cuh>
#include <hip/hip_runtime.h>
