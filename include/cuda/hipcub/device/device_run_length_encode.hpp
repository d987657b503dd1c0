#include <cub/device/device_run_length_encode.cuh>
#include <hip/hip_runtime.h>
