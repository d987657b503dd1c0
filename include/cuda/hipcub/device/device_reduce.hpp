#include <cub/device/device_reduce.cuh>
#include <hip/hip_runtime.h>
