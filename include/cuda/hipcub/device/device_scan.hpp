#include <cub/device/device_scan.cuh>
#include <hip/hip_runtime.h>
