#include "suite.h"

__global__ void fft_radix2(const float* in, float* out, int span, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n / 2)
    return;
  int k = t % span, to = t / span * span * 2 + k, far = t + n / 2;
  float angle = -3.14159265f * k / span;
  float c = cosf(angle), s = sinf(angle);
  float re = in[2 * far] * c - in[2 * far + 1] * s, im = in[2 * far] * s + in[2 * far + 1] * c;
  out[2 * to] = in[2 * t] + re;
  out[2 * to + 1] = in[2 * t + 1] + im;
  out[2 * (to + span)] = in[2 * t] - re;
  out[2 * (to + span) + 1] = in[2 * t + 1] - im;
}

CASE(fft_radix2) {
  int n = run.size(1 << 24, 1024);
  run.time_each(fft_radix2, n / 2, run.input(run.reals<float>(n * 2, -1, 1)),
                run.output<float>(n * 2), 256, n);
}

__global__ void dft(const float* signal, float* power, int n) {
  int k = blockIdx.x * blockDim.x + threadIdx.x;
  if (k >= n)
    return;
  float re = 0, im = 0;
  for (int j = 0; j < n; j++) {
    float angle = 6.2831853f * (j * k % n) / n;
    re += signal[j] * cosf(angle);
    im -= signal[j] * sinf(angle);
  }
  power[k] = re * re + im * im;
}

CASE(dft) {
  int n = run.size(40000, 300);
  run.time_each(dft, n, run.input(run.reals<float>(n, -1, 1)), run.output<float>(n), n);
}

__global__ void dct_8x8(const float* image, const float* basis, float* out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  float block[8][8], rows[8][8];
  for (int i = 0; i < 64; i++)
    block[i / 8][i % 8] = image[i * n + t];
  for (int y = 0; y < 8; y++)
    for (int u = 0; u < 8; u++) {
      rows[y][u] = 0;
      for (int x = 0; x < 8; x++)
        rows[y][u] += block[y][x] * basis[u * 8 + x];
    }
  for (int v = 0; v < 8; v++)
    for (int u = 0; u < 8; u++) {
      float sum = 0;
      for (int y = 0; y < 8; y++)
        sum += rows[y][u] * basis[v * 8 + y];
      out[(v * 8 + u) * n + t] = sum;
    }
}

CASE(dct_8x8) {
  int n = run.size(1 << 19, 300);
  auto image = run.input(run.reals<float>(n * 64, 0, 255));
  run.time_each(dct_8x8, n, image, run.input(run.reals<float>(64, -0.5f, 0.5f)),
                run.output<float>(n * 64), n);
}

__global__ void walsh_hadamard(const int* in, int* out) {
  __shared__ int tile[512];
  int t = threadIdx.x, first = blockIdx.x * 512;
  tile[t] = in[first + t];
  tile[t + 256] = in[first + t + 256];
  for (int stride = 1; stride < 512; stride *= 2) {
    __syncthreads();
    int i = t / stride * 2 * stride + t % stride;
    int a = tile[i], b = tile[i + stride];
    tile[i] = a + b;
    tile[i + stride] = a - b;
  }
  __syncthreads();
  out[first + t] = tile[t];
  out[first + t + 256] = tile[t + 256];
}

CASE(walsh_hadamard) {
  int n = run.size(1 << 25, 1024);
  run.time(walsh_hadamard, n / 512, 256, run.input(run.integers<int>(n, 1000)), run.output<int>(n));
}

__global__ void number_theoretic(const uint32_t* in, const uint32_t* roots, uint32_t* out,
                                 uint32_t prime, int span, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n / 2)
    return;
  int i = t / span * 2 * span + t % span;
  uint32_t a = in[i], b = (uint64_t)in[i + span] * roots[t % span] % prime;
  out[i] = (a + b) % prime;
  out[i + span] = (a + prime - b) % prime;
}

CASE(number_theoretic) {
  int n = run.size(1 << 25, 1024), span = 128;
  uint32_t prime = 998244353;
  auto values = run.input(run.integers<uint32_t>(n, prime));
  run.time_each(number_theoretic, n / 2, values, run.input(run.integers<uint32_t>(span, prime)),
                run.output<uint32_t>(n), prime, span, n);
}
