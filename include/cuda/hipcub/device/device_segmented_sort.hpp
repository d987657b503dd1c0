#include <cub/device/device_segmented_sort.cuh>
#include <hip/hip_runtime.h>
