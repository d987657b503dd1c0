// No profiler listens to a Vulkan device, so these do what CUDA's do without one: nothing.
#pragma once

#include <cuda_runtime_api.h>

static inline cudaError_t cudaProfilerStart(void) { return cudaSuccess; }
static inline cudaError_t cudaProfilerStop(void) { return cudaSuccess; }
