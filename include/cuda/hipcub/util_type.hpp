#include <cub/util_type.cuh>
#include <hip/hip_runtime.h>
