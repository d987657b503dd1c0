// Exports kernels as `accurate_NAME` or `fast_NAME`, by the mode that the file is compiled in.
#pragma once

#include "plugin.h"

namespace bench {

inline const char* message(cudaError_t status) {
  return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}

template <class Kernel> const char* launch_kernel(Kernel* kernel, const CudaLaunch& launch) {
  auto [blocks, threads, arguments] = launch;
  return message(cudaLaunchKernel(kernel, {blocks[0], blocks[1], blocks[2]},
                                  {threads[0], threads[1], threads[2]}, arguments));
}

} // namespace bench

#ifdef FAST_MATH
#define ENTRY(name) extern "C" const char* fast_##name(const bench::CudaLaunch& launch)
#else
#define ENTRY(name) extern "C" const char* accurate_##name(const bench::CudaLaunch& launch)
#endif

#define EXPORT(name)                                                                               \
  ENTRY(name) { return bench::launch_kernel(name, launch); }

/// For a template over the block's size, which a Vulkan driver also knows when it compiles.
#define EXPORT_SIZED(name)                                                                         \
  ENTRY(name) {                                                                                    \
    switch (launch.threads[0] * launch.threads[1]) {                                               \
    case 64: return bench::launch_kernel(name<64>, launch);                                        \
    case 128: return bench::launch_kernel(name<128>, launch);                                      \
    case 256: return bench::launch_kernel(name<256>, launch);                                      \
    case 512: return bench::launch_kernel(name<512>, launch);                                      \
    case 1024: return bench::launch_kernel(name<1024>, launch);                                    \
    default: return #name " is not built for this block size";                                     \
    }                                                                                              \
  }

#define KERNEL static __global__ void
#define SIZED_KERNEL template <int Threads> static __global__ void __launch_bounds__(Threads)

template <class T> using In = const T* __restrict__;
template <class T> using Out = T* __restrict__;

__device__ inline int global_x() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ inline int global_y() { return blockIdx.y * blockDim.y + threadIdx.y; }

__device__ inline float4 operator+(float4 a, float4 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
__device__ inline float4 operator*(float4 a, float4 b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
}
__device__ inline float4 operator*(float a, float4 b) { return float4{a, a, a, a} * b; }
__device__ inline void operator+=(float4& a, float4 b) { a = a + b; }
