#include <cub/device/device_merge_sort.cuh>
#include <hip/hip_runtime.h>
