// The kernels of bundles.test.
#include <cuda_fp16.h>

__constant__ float factors[2] = {2, 3};
__device__ unsigned launches;

template <class T> __global__ void scale(T* values, const T* optional, int which) {
  extern __shared__ float staged[];
  staged[threadIdx.x] = float(values[threadIdx.x]) * factors[which];
  __syncthreads();
  values[threadIdx.x] =
      __shfl_xor_sync(~0u, staged[threadIdx.x ^ 1], 2) + (optional ? float(*optional) : 0);
  if (threadIdx.x == 0)
    atomicAdd(&launches, 1);
}
template __global__ void scale(float*, const float*, int);

#ifndef ONE_INSTANCE
template __global__ void scale(half*, const half*, int);
#endif
