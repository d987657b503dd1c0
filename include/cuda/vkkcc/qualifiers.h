// The words that say where a function runs or a variable lives. Other compilers see none of them.
#pragma once

#ifdef __VKKC__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
// The compiler writes this for an `alignas` that follows one of those.
#define __alnas(...) _Alignas(__VA_ARGS__)
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#endif

#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

// These guide NVIDIA's allocation of registers and its copying of parameters.
#define __launch_bounds__(...)
#define __maxnreg__(count)
#define __grid_constant__
#define __device_builtin__

/// For the headers' own functions: those of the device, and those of both sides.
#define VKKCC_DEVICE __device__ inline
#define VKKCC_SHARED __host__ __device__ inline

/// For what CUDA has and vkkc does not.
#define VKKCC_MISSING(reason) __attribute__((unavailable(reason)))
