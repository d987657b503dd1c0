#include <cub/util_debug.cuh>
#include <hip/hip_runtime.h>
