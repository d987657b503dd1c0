#include "suite.h"

__device__ static void quarter_round(uint32_t* x, int a, int b, int c, int d) {
  const int turns[4] = {16, 12, 8, 7};
  for (int half = 0; half < 4; half += 2) {
    x[a] += x[b];
    x[d] ^= x[a];
    x[d] = (x[d] << turns[half]) | (x[d] >> (32 - turns[half]));
    x[c] += x[d];
    x[b] ^= x[c];
    x[b] = (x[b] << turns[half + 1]) | (x[b] >> (32 - turns[half + 1]));
  }
}

__global__ void chacha20(const uint32_t* key, uint32_t* stream, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint32_t x[16];
  for (int i = 0; i < 16; i++)
    x[i] = key[i];
  x[12] += t;
  for (int round = 0; round < 10; round++) {
    for (int i = 0; i < 4; i++)
      quarter_round(x, i, 4 + i, 8 + i, 12 + i);
    for (int i = 0; i < 4; i++)
      quarter_round(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
  }
  for (int i = 0; i < 16; i++)
    stream[i * n + t] = x[i] + key[i];
}

CASE(chacha20) {
  int n = run.size(1 << 22, 300);
  run.time_each(chacha20, n, run.input(run.integers<uint32_t>(16)), run.output<uint32_t>(n * 16),
                n);
}

__device__ static uint8_t times_two(uint8_t x) { return (x << 1) ^ (x & 0x80 ? 0x1b : 0); }

__global__ void aes_bytes(const uint8_t* plain, const uint8_t* box, const uint8_t* keys,
                          uint8_t* cipher, int n) {
  __shared__ uint8_t sbox[256];
  sbox[threadIdx.x] = box[threadIdx.x];
  __syncthreads();
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint8_t s[16], shifted[16];
  for (int i = 0; i < 16; i++)
    s[i] = plain[t * 16 + i] ^ keys[i];
  for (int round = 1; round <= 10; round++) {
    for (int i = 0; i < 16; i++)
      shifted[i] = sbox[s[(i + 4 * (i % 4)) % 16]];
    for (int c = 0; c < 16; c += 4) {
      uint8_t all = shifted[c] ^ shifted[c + 1] ^ shifted[c + 2] ^ shifted[c + 3];
      for (int r = 0; r < 4; r++) {
        uint8_t mix = all ^ times_two(shifted[c + r] ^ shifted[c + (r + 1) % 4]);
        s[c + r] = shifted[c + r] ^ (round < 10 ? mix : 0) ^ keys[round * 16 + c + r];
      }
    }
  }
  for (int i = 0; i < 16; i++)
    cipher[t * 16 + i] = s[i];
}

CASE(aes_bytes) {
  int n = run.size(1 << 21, 300);
  auto plain = run.input(run.integers<uint8_t>(n * 16));
  auto box = run.input(run.integers<uint8_t>(256));
  auto keys = run.input(run.integers<uint8_t>(176));
  run.time_each(aes_bytes, n, plain, box, keys, run.output<uint8_t>(n * 16), n);
}

__global__ void xtea(const uint32_t* plain, const uint32_t* key, uint32_t* cipher, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint32_t k[4] = {key[0], key[1], key[2], key[3]};
  uint32_t left = plain[2 * t], right = plain[2 * t + 1], sum = 0;
  for (int i = 0; i < 32; i++) {
    left += (((right << 4) ^ (right >> 5)) + right) ^ (sum + k[sum & 3]);
    sum += 0x9e3779b9;
    right += (((left << 4) ^ (left >> 5)) + left) ^ (sum + k[(sum >> 11) & 3]);
  }
  cipher[2 * t] = left;
  cipher[2 * t + 1] = right;
}

CASE(xtea) {
  int n = run.size(1 << 24, 300);
  auto plain = run.input(run.integers<uint32_t>(n * 2));
  run.time_each(xtea, n, plain, run.input(run.integers<uint32_t>(4)), run.output<uint32_t>(n * 2),
                n);
}

__global__ void rc4_schedule(const uint32_t* keys, uint32_t* first_words) {
  __shared__ uint8_t state[256][64];
  int lane = threadIdx.x, t = blockIdx.x * blockDim.x + lane;
  for (int i = 0; i < 256; i++)
    state[i][lane] = i;
  uint8_t j = 0;
  for (int i = 0; i < 256; i++) {
    uint8_t here = state[i][lane];
    j += here + (keys[t] >> (8 * (i % 4)));
    state[i][lane] = state[j][lane];
    state[j][lane] = here;
  }
  uint32_t word = 0;
  for (int i = 1; i <= 4; i++)
    word = word << 8 | state[state[i][lane]][lane];
  first_words[t] = word;
}

CASE(rc4_schedule) {
  int n = run.size(1 << 20, 128);
  run.time(rc4_schedule, n / 64, 64, run.input(run.integers<uint32_t>(n)), run.output<uint32_t>(n));
}
