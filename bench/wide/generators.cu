#include "suite.h"

__global__ void philox(uint32_t* words, uint32_t seed, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint32_t folded = 0;
  for (uint32_t draw = 0; draw < 16; draw++) {
    uint32_t c[4] = {(uint32_t)t, draw, 0, 0}, k[2] = {seed, ~seed};
    for (int round = 0; round < 10; round++) {
      uint32_t high0 = __umulhi(0xd2511f53, c[0]), low0 = 0xd2511f53 * c[0];
      uint32_t high1 = __umulhi(0xcd9e8d57, c[2]), low1 = 0xcd9e8d57 * c[2];
      c[0] = high1 ^ c[1] ^ k[0];
      c[1] = low1;
      c[2] = high0 ^ c[3] ^ k[1];
      c[3] = low0;
      k[0] += 0x9e3779b9;
      k[1] += 0xbb67ae85;
    }
    folded ^= c[0] + c[1] + c[2] + c[3];
  }
  words[t] = folded;
}

CASE(philox) {
  int n = run.size(1 << 22, 300);
  run.time_each(philox, n, run.output<uint32_t>(n), 42U, n);
}

__global__ void xoshiro256(const uint64_t* seeds, uint64_t* sums, int draws, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint64_t s[4], sum = 0;
  for (int i = 0; i < 4; i++)
    s[i] = seeds[i * n + t];
  for (int i = 0; i < draws; i++) {
    uint64_t five = s[1] * 5, shifted = s[1] << 17;
    sum += (five << 7 | five >> 57) * 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = s[3] << 45 | s[3] >> 19;
  }
  sums[t] = sum;
}

CASE(xoshiro256) {
  int n = run.size(1 << 20, 300);
  run.time_each(xoshiro256, n, run.input(run.integers<uint64_t>(n * 4)), run.output<uint64_t>(n),
                500, n);
}

__device__ static uint32_t pcg(uint64_t& state) {
  uint64_t old = state;
  state = old * 6364136223846793005ULL + 1442695040888963407ULL;
  uint32_t mixed = ((old >> 18) ^ old) >> 27, turn = old >> 59;
  return (mixed >> turn) | (mixed << (-turn & 31));
}

__global__ void pcg_dice(uint32_t* totals, uint32_t sides, int rolls, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint64_t state = t;
  uint32_t total = 0;
  for (int i = 0; i < rolls; i++)
    total += pcg(state) % sides + 1;
  totals[t] = total;
}

CASE(pcg_dice) {
  int n = run.size(1 << 20, 300);
  run.time_each(pcg_dice, n, run.output<uint32_t>(n), 20U, 500, n);
}

__global__ void asian_option(float* prices, float drift, float volatility, int steps, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint64_t state = t;
  float price = 100, average = 0;
  for (int i = 0; i < steps; i += 2) {
    float radius = sqrtf(-2 * logf(((pcg(state) >> 8) + 1) * 0x1p-24f));
    float angle = 6.2831853f * (pcg(state) >> 8) * 0x1p-24f;
    price *= expf(drift + volatility * radius * cosf(angle));
    average += price;
    price *= expf(drift + volatility * radius * sinf(angle));
    average += price;
  }
  prices[t] = average / steps;
}

CASE(asian_option) {
  int n = run.size(1 << 20, 300);
  run.time_each(asian_option, n, run.output<float>(n), 1e-4f, 0.01f, 128, n);
}
