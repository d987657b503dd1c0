#include <cub/config.cuh>
#include <hip/hip_runtime.h>
