#include <cub/device/device_segmented_radix_sort.cuh>
#include <hip/hip_runtime.h>
