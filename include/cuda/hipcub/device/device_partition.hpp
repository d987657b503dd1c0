#include <cub/device/device_partition.cuh>
#include <hip/hip_runtime.h>
