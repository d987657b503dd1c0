// RUN: vkkcc -arch=sm_80 %s -o %t && %t

#include "Inputs/results.h"

#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/functional>
#include <cuda/pipeline>
#include <cuda/std/array>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/utility>

constexpr int threads = 40;

__global__ void standard_library(Table out) {
  int own = threadIdx.x;
  cuda::std::array<int, 3> values = {sample(own), 1, cuda::std::numeric_limits<short>::max()};
  cuda::std::swap(values[0], values[2]);
  auto pair = cuda::std::make_tuple(values[own % 3], 5);
  out.put(cuda::std::plus<>()(cuda::std::get<0>(pair), cuda::minimum<int>()(own, 5)));
}

struct Totals {
  cuda::atomic<int, cuda::thread_scope_device> sum, least;
  unsigned long long bits;
  float halves;
  unsigned product;
};

__host__ __device__ void contribute(Totals& totals, int own) {
  totals.sum -= sample(own);
  totals.least.fetch_min(sample(own), cuda::memory_order_relaxed);
  cuda::atomic_ref<unsigned long long, cuda::thread_scope_device>(totals.bits) |= 1ull << own;
  cuda::atomic_ref<float>(totals.halves).fetch_add(0.5f);
  cuda::atomic_ref<unsigned, cuda::thread_scope_block> product(totals.product);
  unsigned old = product.load(cuda::std::memory_order_acquire);
  while (!product.compare_exchange_weak(old, old * 3 + 1)) {
  }
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_device);
}

__global__ void atomics(Totals* totals) { contribute(*totals, threadIdx.x); }

void check_totals(const Totals& totals) {
  CHECK(totals.sum == -sum_of_samples(0, threads));
  CHECK(totals.least == fold(0, threads, 0, sample, [](int a, int b) { return a < b ? a : b; }));
  CHECK(totals.bits == (1ull << threads) - 1);
  CHECK(2 * totals.halves == threads);
  CHECK(totals.product == fold(0, threads, 0u, sample, [](unsigned a, int) { return a * 3 + 1; }));
}

void test_atomics() {
  DeviceArray<unsigned long long> memory(sizeof(Totals) / 8);
  atomics<<<1, threads>>>(reinterpret_cast<Totals*>(memory.data()));
  Totals from_device{}, on_host{};
  CHECK_OK(cudaMemcpy(&from_device, memory.data(), sizeof(Totals), cudaMemcpyDeviceToHost));
  check_totals(from_device);
  for (int own = 0; own < threads; ++own)
    contribute(on_host, own);
  check_totals(on_host);
}

__global__ void copies(Table out, const int* source) {
  __shared__ __align__(16) int room[4 * threads];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 1> state;
  auto block = cooperative_groups::this_thread_block();
  int own = threadIdx.x, other = threads - 1 - own;
  if (own == 0)
    init(&barrier, threads);

  auto alone = cuda::make_pipeline();
  alone.producer_acquire();
  cuda::memcpy_async(room + 4 * own, source + 4 * own, cuda::aligned_size_t<16>(16), alone);
  alone.producer_commit();
  alone.consumer_wait();
  out.put(room[4 * own + 3]);
  alone.consumer_release();
  block.sync();

  auto together = cuda::make_pipeline(block, &state);
  for (int round = 1; round < 3; ++round) {
    together.producer_acquire();
    cuda::memcpy_async(block, room, source + round, threads * sizeof(int), together);
    together.producer_commit();
    together.consumer_wait();
    out.put(room[other]);
    together.consumer_release();
  }

  cuda::memcpy_async(room + threads + own, source + 7 + own, sizeof(int), barrier);
  barrier.arrive_and_wait();
  out.put(room[threads + other]);
}

int main() {
  Results results(threads), copied(threads);
  standard_library<<<1, threads>>>(results.table());
  EXPECT(results, threads, (i % 3 == 0 ? 32767 : i % 3 == 1 ? 1 : sample(i)) + (i < 5 ? i : 5));

  test_atomics();

  std::vector<int> samples(4 * threads);
  for (int index = 0; index < 4 * threads; ++index)
    samples[index] = sample(index);
  DeviceArray<int> source(samples);
  copies<<<1, threads>>>(copied.table(), source.data());
  EXPECT(copied, threads, sample(4 * i + 3));
  for (int start : {1, 2, 7})
    EXPECT(copied, threads, sample(start + threads - 1 - i));
}
