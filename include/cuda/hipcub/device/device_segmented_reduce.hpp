#include <cub/device/device_segmented_reduce.cuh>
#include <hip/hip_runtime.h>
