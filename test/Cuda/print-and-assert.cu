// printf, assert, and the error that stays after a kernel has failed.
// RUN: vkkcc %s -o %t && %t > %t.out 2> %t.err
// RUN: FileCheck %s --check-prefix=OUT < %t.out
// RUN: FileCheck %s --check-prefix=ERR < %t.err

#include "Inputs/check.h"

#include <cassert>

__global__ void greet(const int* pointer, long long big) {
  if (threadIdx.x == 2)
    printf("thread %u of %d: %5.2f %s %lld %p\n", threadIdx.x, blockDim.x, 1.5f, "text", big,
           pointer);
}

__global__ void check_small(int limit) {
  // ERR: print-and-assert.cu:[[@LINE+1]]{{.*}}check_small(int){{.*}}assertion failed: threadIdx.x < limit
  assert(threadIdx.x < limit);
  __syncthreads();
}

int main() {
  // OUT: thread 2 of 4:  1.50 text -5000000000 0x1230
  // OUT-NEXT: after
  greet<<<1, 4>>>(reinterpret_cast<int*>(0x1230), -5000000000);
  CHECK_OK(cudaDeviceSynchronize());
  std::puts("after");

  check_small<<<1, 8>>>(7);
  CHECK(cudaDeviceSynchronize() == cudaErrorAssert);
  void* memory = nullptr;
  CHECK(cudaGetLastError() == cudaErrorAssert);
  CHECK_OK(cudaGetLastError());
  CHECK(cudaMalloc(&memory, 4) == cudaErrorAssert);
  greet<<<1, 4>>>(nullptr, 0);
  CHECK(cudaGetLastError() == cudaErrorAssert);
#ifdef __VKKC__ // NVIDIA's device stays unusable.
  CHECK_OK(cudaDeviceReset());
  CHECK_OK(cudaMalloc(&memory, 4));

  // No wait follows this one.
  // OUT-NEXT: thread 2 of 3:
  greet<<<1, 3>>>(nullptr, 0);
#endif
}
