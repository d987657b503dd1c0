// Static and dynamic shared memory, and barriers that some threads have left.
// RUN: vkkcc -O2 %s -o %t && %t
// RUN: vkkcc -O2 -rdc=true %s -o %t && %t

#include "Inputs/check.h"

#include <algorithm>
#include <numeric>

__device__ __shared__ int of_file;

template <class T> __device__ T* dynamic_memory() {
  extern __shared__ __align__(8) unsigned char bytes[];
  return reinterpret_cast<T*>(bytes);
}

/// Every `extern` array starts at the same byte.
template <class T> __global__ void reverse(T* values) {
  extern __shared__ char same[];
  __shared__ __align__(16) T fixed[2];
  dynamic_memory<T>()[threadIdx.x] = values[threadIdx.x];
  if (threadIdx.x == 0)
    fixed[1] = 1000, of_file = 1;
  __syncthreads();
  values[threadIdx.x] = reinterpret_cast<T*>(same)[blockDim.x - 1 - threadIdx.x] + fixed[of_file];
}

__global__ void rotate_with_returns(int* values, int count, int rounds) {
  __shared__ int tile[256];
  int i = threadIdx.x;
  if (i >= count)
    return;
  int value = values[i];
  for (int round = 0; round < rounds; ++round) {
    tile[i] = value;
    __syncthreads();
    value = tile[(i + 1) % count];
    __syncthreads();
  }
  values[i] = value;
}

/// Half of the threads leave in each round.
__global__ void sum_with_returns(const int* values, int* total) {
  __shared__ int tile[256];
  tile[threadIdx.x] = values[threadIdx.x];
  for (unsigned half = 128; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x >= half)
      return;
    tile[threadIdx.x] += tile[threadIdx.x + half];
  }
  *total = tile[0];
}

__global__ void polls(int* out) {
  if (threadIdx.x < 20)
    return;
  int count = __syncthreads_count(threadIdx.x % 3 == 0);
  int all = __syncthreads_and(threadIdx.x >= 20), none = __syncthreads_or(threadIdx.x > 99);
  if (threadIdx.x == 99)
    out[0] = count, out[1] = all, out[2] = none;
}

__device__ unsigned finished_blocks;

__global__ void sum_in_last_block(volatile int* parts, int* total) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = blockIdx.x;
    __threadfence();
    is_last = atomicInc(&finished_blocks, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (is_last && threadIdx.x < gridDim.x)
    atomicAdd(total, parts[threadIdx.x]);
}

template <class T> void test_reverse(int count) {
  std::vector<T> values(count);
  std::iota(values.begin(), values.end(), T(0));
  DeviceArray<T> on_device(values);
  reverse<<<1, count, count * sizeof(T)>>>(on_device.data());
  std::vector<T> found = on_device.read();
  for (int i = 0; i < count; ++i)
    CHECK(found[i] == 1000 + count - 1 - i);
}

int main() {
  test_reverse<double>(100);
  test_reverse<short>(33);
  test_reverse<short>(1000);

  std::vector<int> values(256);
  std::iota(values.begin(), values.end(), 0);
  DeviceArray<int> on_device(values), out(3);
  sum_with_returns<<<1, 256>>>(on_device.data(), out.data());
  CHECK(out.read()[0] == 255 * 128);
  rotate_with_returns<<<1, 256>>>(on_device.data(), 37, 5);
  std::rotate(values.begin(), values.begin() + 5, values.begin() + 37);
  CHECK(on_device.read() == values);

  polls<<<1, 100>>>(out.data());
  CHECK(out.read() == std::vector<int>({27, 1, 0}));
  sum_in_last_block<<<50, 64>>>(on_device.data(), out.data() + 2);
  CHECK(out.read()[2] == 49 * 25);
}
