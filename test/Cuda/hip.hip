// HIP's own names, launches, operators on vectors and atomics.
// RUN: vkkcc --offload-arch=gfx90a -O2 %s -o %t && %t

#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include "Inputs/check.h"

#if !defined(__HIPCC__) || defined(__CUDACC__) || defined(__CUDA_ARCH__)
#error "a HIP source must see only HIP's macros"
#endif

__constant__ float factor;

template <class T, int Shift> __global__ void blend(T* values, float* greatest) {
  HIP_DYNAMIC_SHARED(float, sums)
  T own = values[hipThreadIdx_x] * factor + T{1, 2, 3, 4};
  own -= Shift;
  values[hipThreadIdx_x] = own;
  sums[threadIdx.x] = __shfl_xor(own.x + own.w, 1) + __popcll(__ballot(1));
  __syncthreads();
  atomicMax(greatest, sums[hipBlockDim_x - 1 - threadIdx.x]);
}

int main() {
  DeviceArray<float4> values(std::vector<float4>{{1, 1, 1, 1}, {2, 3, 4, 5}});
  float *greatest = nullptr, two = 2;
  hipStream_t stream;
  CHECK(hipStreamCreate(&stream) == hipSuccess);
  CHECK(hipHostMalloc(&greatest, sizeof(float)) == hipSuccess);
  CHECK(hipMemcpyToSymbol(HIP_SYMBOL(factor), &two, sizeof two) == hipSuccess);
  *greatest = 0;
  hipLaunchKernelGGL(HIP_KERNEL_NAME(blend<float4, 1>), dim3(1), dim3(2), 8, stream, values.data(),
                     greatest);
  CHECK(hipStreamSynchronize(stream) == hipSuccess);
  CHECK(*greatest == 4 + 13 + 2 && values.read()[1] == make_float4(4, 7, 10, 13));

  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0) == hipSuccess && device.warpSize == 32);
  CHECK(hipHostFree(greatest) == hipSuccess && hipFree(greatest) == hipErrorInvalidValue);
}
