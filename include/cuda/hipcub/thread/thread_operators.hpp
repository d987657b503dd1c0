#include <cub/thread/thread_operators.cuh>
#include <hip/hip_runtime.h>
