#include <cub/device/device_radix_sort.cuh>
#include <hip/hip_runtime.h>
