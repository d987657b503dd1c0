#include <cub/device/device_select.cuh>
#include <hip/hip_runtime.h>
