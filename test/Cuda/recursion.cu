// A device function may recurse, also between a warp's shuffles.
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t run --global 4 --local 4 'values=[3,10,1,7]' --print values | FileCheck %s
// CHECK: values = [5, 1, 2, 1]

// NOLINTNEXTLINE(misc-no-recursion)
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

__global__ void run(int* values) {
  int own = fibonacci(values[threadIdx.x]);
  int other = __shfl_xor_sync(0xf, own, 1);
  values[threadIdx.x] = fibonacci(other % 10);
}
