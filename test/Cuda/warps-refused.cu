// Warps that wait for each other cannot be emulated. lavapipe has 8 lanes, so it is refused there.
// RUN: vkkcc %s -o %t && %t 2>&1 | FileCheck %s

#include "Inputs/check.h"

__global__ void hand_over(int* out) {
  __shared__ volatile int flag;
  flag = 0;
  __syncthreads();
  if (threadIdx.x == 32)
    flag = 5;
  if (threadIdx.x < 32) {
    while (flag == 0) {
    }
    out[threadIdx.x] = __shfl_xor_sync(~0u, flag + int(threadIdx.x), 1);
  }
}

int main() {
  DeviceArray<int> out(32);
  hand_over<<<1, 64>>>(out.data());
  // CHECK: {{subgroups of at least 32 lanes, since warps that wait for each other|^handed over}}
  if (cudaError_t error = cudaGetLastError()) {
    CHECK(error == cudaErrorLaunchOutOfResources && out.read()[0] == 0);
  } else {
    CHECK(out.read()[0] == 6);
    std::puts("handed over");
  }
}
