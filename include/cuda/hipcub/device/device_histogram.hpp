#include <cub/device/device_histogram.cuh>
#include <hip/hip_runtime.h>
