#include "suite.h"

template <class T> __device__ static void order(T& a, T& b) {
  T smaller = a < b ? a : b;
  b = a < b ? b : a;
  a = smaller;
}

__global__ void bitonic_shared(const uint32_t* in, uint32_t* out) {
  __shared__ uint32_t tile[256];
  unsigned t = threadIdx.x;
  tile[t] = in[blockIdx.x * 256 + t];
  __syncthreads();
  for (unsigned k = 2; k <= 256; k <<= 1)
    for (unsigned j = k >> 1; j > 0; j >>= 1) {
      unsigned other = t ^ j;
      if (other > t && (tile[t] > tile[other]) == ((t & k) == 0)) {
        uint32_t kept = tile[t];
        tile[t] = tile[other];
        tile[other] = kept;
      }
      __syncthreads();
    }
  out[blockIdx.x * 256 + t] = tile[t];
}

CASE(bitonic_shared) {
  int n = run.size(1 << 24, 512);
  run.time_each(bitonic_shared, n, run.input(run.integers<uint32_t>(n)), run.output<uint32_t>(n));
}

__global__ void bitonic_warp(const int* in, int* out) {
  int t = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32, value = in[t];
  for (int k = 2; k <= 32; k *= 2)
    for (int j = k / 2; j > 0; j /= 2) {
      int other = __shfl_xor_sync(0xffffffff, value, j);
      value = ((lane & j) == 0) == ((lane & k) == 0) ? min(value, other) : max(value, other);
    }
  out[t] = value;
}

CASE(bitonic_warp) {
  int n = run.size(1 << 25, 512);
  run.time_each(bitonic_warp, n, run.input(run.integers<int>(n)), run.output<int>(n));
}

__global__ void odd_even_network(const float* in, float* out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  float v[16];
  for (int i = 0; i < 16; i++)
    v[i] = in[i * n + t];
  for (int pass = 0; pass < 16; pass++)
    for (int i = pass % 2; i + 1 < 16; i += 2)
      order(v[i], v[i + 1]);
  for (int i = 0; i < 16; i++)
    out[i * n + t] = v[i];
}

CASE(odd_even_network) {
  int n = run.size(1 << 21, 300);
  run.time_each(odd_even_network, n, run.input(run.reals<float>(n * 16, -1, 1)),
                run.output<float>(n * 16), n);
}

__global__ void top_k(const float* in, float* out, int length, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  float best[8];
  for (float& each : best)
    each = 1e30f;
  for (int i = 0; i < length; i++) {
    float value = in[i * n + t];
    if (value < best[7]) {
      best[7] = value;
      for (int j = 7; j > 0; j--)
        order(best[j - 1], best[j]);
    }
  }
  for (int j = 0; j < 8; j++)
    out[j * n + t] = best[j];
}

CASE(top_k) {
  int n = run.size(1 << 19, 300), length = 128;
  run.time_each(top_k, n, run.input(run.reals<float>(n * length, 0, 1)), run.output<float>(n * 8),
                length, n);
}
