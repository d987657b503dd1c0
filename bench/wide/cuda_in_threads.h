// Enough of CUDA for a plain C++ compiler to run the kernels.
// Each thread of a block is a thread of the host, and the blocks take turns.
#pragma once

#include <algorithm>
#include <atomic>
#include <barrier>
#include <bit>
#include <cmath>
#include <cstdint>
#include <deque>
#include <functional>
#include <thread>
#include <vector>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#define __global__
#define __device__
#define __constant__
#define __shared__ static

using std::max, std::min;

struct dim3 {
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  unsigned x, y, z;
};

struct HostBlock {
  explicit HostBlock(unsigned threads) : all(threads), lanes(threads) {
    for (unsigned first = 0; first < threads; first += 32)
      warps.emplace_back(std::min(32U, threads - first));
  }
  std::barrier<> all;
  std::deque<std::barrier<>> warps;
  std::vector<uint32_t> lanes;
};

inline thread_local dim3 threadIdx, blockIdx;
inline dim3 blockDim, gridDim;
inline HostBlock* host_block;

inline void run_on_host(dim3 grid, dim3 block, const std::function<void()>& kernel) {
  HostBlock state(block.x * block.y);
  host_block = &state;
  gridDim = grid;
  blockDim = block;
  std::vector<std::jthread> threads;
  threads.reserve(state.lanes.size());
  for (unsigned index = 0; index < state.lanes.size(); ++index)
    threads.emplace_back([&, index] {
      threadIdx = {index % block.x, index / block.x, 0};
      for (unsigned turn = 0; turn < grid.x * grid.y * grid.z; ++turn) {
        blockIdx = {turn % grid.x, turn / grid.x % grid.y, turn / grid.x / grid.y};
        kernel();
        state.all.arrive_and_wait();
      }
    });
}

inline void __syncthreads() { host_block->all.arrive_and_wait(); }

template <class T> T __shfl_xor_sync(unsigned /*mask*/, T value, int distance) {
  unsigned index = threadIdx.y * blockDim.x + threadIdx.x;
  host_block->lanes[index] = std::bit_cast<uint32_t>(value);
  host_block->warps[index / 32].arrive_and_wait();
  value = std::bit_cast<T>(host_block->lanes[index ^ distance]);
  host_block->warps[index / 32].arrive_and_wait();
  return value;
}

template <class T> T atomicAdd(T* at, T value) { return std::atomic_ref(*at).fetch_add(value); }
inline int __popc(unsigned x) { return std::popcount(x); }
inline int __popcll(unsigned long long x) { return std::popcount(x); }
inline unsigned __umulhi(unsigned a, unsigned b) { return uint64_t(a) * b >> 32; }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return __uint128_t(a) * b >> 64;
}
inline float rsqrtf(float x) { return 1 / std::sqrt(x); }

inline int __dp4a(int a, int b, int sum) {
  for (int shift = 0; shift < 32; shift += 8)
    sum += int8_t(a >> shift) * int8_t(b >> shift);
  return sum;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
