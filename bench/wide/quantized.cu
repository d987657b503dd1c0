#include "suite.h"

template <class T> __device__ static T warp_sum(T value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

__global__ void int8_product(const int8_t* a, const int8_t* b, int* c, int n) {
  __shared__ int8_t left[16][16], right[16][16];
  int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 16 + ty, column = blockIdx.x * 16 + tx;
  int sum = 0;
  for (int first = 0; first < n; first += 16) {
    left[ty][tx] = a[row * n + first + tx];
    right[ty][tx] = b[(first + ty) * n + column];
    __syncthreads();
    for (int k = 0; k < 16; k++)
      sum += left[ty][k] * right[k][tx];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

CASE(int8_product) {
  int n = run.size(2048, 32);
  auto a = run.input(run.integers<int8_t>(n * n));
  run.time(int8_product, dim3(n / 16, n / 16), dim3(16, 16), a,
           run.input(run.integers<int8_t>(n * n)), run.output<int>(n * n), n);
}

__global__ void dp4a_rows(const int* weights, const int* x, int* y, int words) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32, sum = 0;
  for (int k = lane; k < words; k += 32)
    sum = __dp4a(weights[row * words + k], x[k], sum);
  sum = warp_sum(sum);
  if (lane == 0)
    y[row] = sum;
}

CASE(dp4a_rows) {
  int rows = run.size(1 << 15, 16), words = run.size(1024, 70);
  auto weights = run.input(run.integers<int>(rows * words));
  run.time_each(dp4a_rows, rows * 32, weights, run.input(run.integers<int>(words)),
                run.output<int>(rows), words);
}

struct NibbleBlock {
  float scale;
  uint8_t pairs[16];
};

__global__ void four_bit_rows(const NibbleBlock* weights, const float* x, float* y, int blocks) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  float sum = 0;
  for (int b = lane; b < blocks; b += 32) {
    const NibbleBlock& block = weights[row * blocks + b];
    float partial = 0;
    for (int i = 0; i < 16; i++)
      partial += ((block.pairs[i] & 15) - 8) * x[b * 32 + i] +
                 ((block.pairs[i] >> 4) - 8) * x[b * 32 + 16 + i];
    sum += block.scale * partial;
  }
  sum = warp_sum(sum);
  if (lane == 0)
    y[row] = sum;
}

CASE(four_bit_rows) {
  int rows = run.size(1 << 15, 16), blocks = run.size(128, 40);
  std::vector<NibbleBlock> weights(rows * blocks);
  auto bytes = run.integers<uint8_t>(weights.size() * 16);
  for (size_t i = 0; i < bytes.size(); i++) {
    weights[i / 16].scale = 0.01f * (i / 16 % 7 + 1);
    weights[i / 16].pairs[i % 16] = bytes[i];
  }
  run.time_each(four_bit_rows, rows * 32, run.input(weights),
                run.input(run.reals<float>(blocks * 32, 0, 1)), run.output<float>(rows), blocks);
}

__global__ void xnor_product(const uint32_t* a, const uint32_t* b, short* c, int words, int n) {
  int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  int differing = 0;
  for (int k = 0; k < words; k++)
    differing += __popc(a[row * words + k] ^ b[k * n + column]);
  c[row * n + column] = 32 * words - 2 * differing;
}

CASE(xnor_product) {
  int n = run.size(4096, 32), words = 64;
  auto a = run.input(run.integers<uint32_t>(n * words));
  run.time(xnor_product, dim3(n / 32, n / 8), dim3(32, 8), a,
           run.input(run.integers<uint32_t>(n * words)), run.output<short>(n * n), words, n);
}
