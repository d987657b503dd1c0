// HIP is CUDA's language and runtime API under other names.
#pragma once

#include <cuda_runtime.h>
#include <hip/hip_runtime_api.h>

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

// The second macro sees the kernel's name after HIP_KERNEL_NAME has put its commas back.
#define hipLaunchKernelGGL(kernel, ...) VKKCC_LAUNCH((kernel), __VA_ARGS__)
#define VKKCC_LAUNCH(kernel, grid, block, shared_bytes, stream, ...)                               \
  do {                                                                                             \
    kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__);                            \
  } while (0)

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
