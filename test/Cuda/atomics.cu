// Every atomic function, in device memory and in shared memory, against the same steps in order.
// RUN: vkkcc -O2 -arch=sm_90 %s -o %t && %t

#include "Inputs/results.h"

#include <algorithm>
#include <cuda_bf16.h>

constexpr int threads = 96;

template <class T, class Step> __global__ void apply(T* value, T* through_shared, Step step) {
  __shared__ T shared[2];
  if (threadIdx.x == 0)
    shared[0] = shared[1] = *through_shared;
  __syncthreads();
  step(value, int(threadIdx.x));
  step(&shared[1], int(threadIdx.x));
  __syncthreads();
  if (threadIdx.x == 0)
    through_shared[0] = shared[1], through_shared[1] = shared[0];
}

template <class T, class Step, class Plain> void test(int line, T start, Step step, Plain plain) {
  DeviceArray<T> values(std::vector<T>(4, start));
  apply<<<1, threads>>>(values.data() + 1, values.data() + 2, step);
  T expected = start;
  for (int i = 0; i < threads; ++i)
    expected = plain(expected, i);
  if (values.read() != std::vector<T>{start, expected, expected, start}) {
    std::fprintf(stderr, "line %d: wrong result\n", line);
    std::exit(1);
  }
}

#define TEST(T, start, atomic, plain)                                                              \
  test<T>(                                                                                         \
      __LINE__, start, [] __device__(T * p, int i) { atomic; },                                    \
      [](T x, int i) { return static_cast<T>(plain); })

template <class T> void test_integers() {
  TEST(T, 5, atomicMin(p, T(sample(i))), std::min(x, T(sample(i))));
  TEST(T, 5, atomicMax(p, T(sample(i))), std::max(x, T(sample(i))));
  TEST(T, -1, atomicAnd(p, ~(T(1) << i % 7)), x & ~(T(1) << i % 7));
  TEST(T, 0, atomicOr_block(p, T(1) << i % 29), x | T(1) << i % 29);
  TEST(T, 9, atomicXor_system(p, T(sample(i))), x ^ T(sample(i)));
}

template <class T> __device__ void add_by_swapping(T* address, T amount) {
  for (T seen = *address, old = seen + 1; seen != old;)
    old = seen, seen = atomicCAS(address, old, T(old + amount));
}

__global__ void exchange(float* last, float* previous) {
  previous[threadIdx.x] = atomicExch(last, float(threadIdx.x + 1));
}

__global__ void add_pairs(float2* floats, half2* halves, nv_bfloat162* brains) {
  atomicAdd(floats, make_float2(1, 2));
  atomicAdd(halves, half2(1, 2));
  atomicAdd(brains, nv_bfloat162(1, 2));
}

int main() {
  using Wide = unsigned long long;
  test_integers<int>();
  test_integers<unsigned>();
  test_integers<long long>();
  test_integers<Wide>();
  TEST(int, 5, atomicAdd(p, sample(i)), x + sample(i));
  TEST(unsigned, 5, atomicSub(p, i), x - i);
  TEST(Wide, 0xffffffff, atomicAdd(p, Wide(i) << 28), x + (Wide(i) << 28));
  TEST(float, 0.5f, atomicAdd(p, float(i)), x + i);
  TEST(double, 0x1p40, atomicAdd(p, i / 8.0), x + i / 8.0);
  TEST(half, 1, atomicAdd(p, half(i % 3)), float(x) + i % 3);
  TEST(nv_bfloat16, 1, atomicAdd(p, nv_bfloat16(i % 3)), float(x) + i % 3);
  TEST(unsigned, 20, atomicInc(p, 6), x >= 6 ? 0 : x + 1);
  TEST(unsigned, -20, atomicInc(p, ~0u), x + 1);
  TEST(unsigned, 20, atomicDec(p, ~0u), x - 1);
  TEST(unsigned, 20, atomicDec(p, 6), x == 0 || x > 6 ? 6 : x - 1);
#ifdef __VKKC__ // nvcc has it only for integers.
  TEST(float, 0, __nv_atomic_fetch_max(p, sample(i), __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE),
       std::max<float>(x, sample(i)));
#endif
  TEST(Wide, 9, __nv_atomic_min(p, sample(i), __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE),
       std::min<Wide>(x, sample(i)));
  TEST(int, 0, add_by_swapping(p, i), x + i);
  TEST(Wide, 0, add_by_swapping(p, Wide(i) << 30), x + (Wide(i) << 30));
  TEST(unsigned short, 7, add_by_swapping<unsigned short>(p, i), x + i);

  DeviceArray<float> chain(threads + 1);
  exchange<<<1, threads>>>(chain.data() + threads, chain.data());
  std::vector<float> seen = chain.read();
  std::sort(seen.begin(), seen.end());
  for (int i = 0; i <= threads; ++i)
    CHECK(seen[i] == i);

  DeviceArray<float2> floats(1);
  DeviceArray<half2> halves(1);
  DeviceArray<nv_bfloat162> brains(1);
  add_pairs<<<2, 50>>>(floats.data(), halves.data(), brains.data());
  CHECK(floats.read()[0].x == 100 && floats.read()[0].y == 200);
  CHECK(halves.read()[0] == half2(100, 200) && brains.read()[0] == nv_bfloat162(100, 200));
}
