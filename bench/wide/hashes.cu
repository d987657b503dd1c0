#include "suite.h"

__device__ static uint32_t rotr(uint32_t x, int n) { return (x >> n) | (x << (32 - n)); }
__device__ static uint64_t rotl64(uint64_t x, int n) { return (x << n) | (x >> (64 - n)); }

__global__ void sha256(const uint32_t* blocks, const uint32_t* k, uint32_t* digests, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint32_t w[64];
  for (int i = 0; i < 16; i++)
    w[i] = blocks[t * 16 + i];
  for (int i = 16; i < 64; i++) {
    uint32_t s0 = rotr(w[i - 15], 7) ^ rotr(w[i - 15], 18) ^ (w[i - 15] >> 3);
    uint32_t s1 = rotr(w[i - 2], 17) ^ rotr(w[i - 2], 19) ^ (w[i - 2] >> 10);
    w[i] = w[i - 16] + s0 + w[i - 7] + s1;
  }
  uint32_t v[8];
  for (int i = 0; i < 8; i++)
    v[i] = k[64 + i];
  for (int i = 0; i < 64; i++) {
    uint32_t e = v[4], a = v[0];
    uint32_t t1 =
        v[7] + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & v[5]) ^ (~e & v[6])) + k[i] + w[i];
    uint32_t t2 =
        (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & v[1]) ^ (a & v[2]) ^ (v[1] & v[2]));
    for (int j = 7; j > 0; j--)
      v[j] = v[j - 1];
    v[4] += t1;
    v[0] = t1 + t2;
  }
  for (int i = 0; i < 8; i++)
    digests[t * 8 + i] = v[i] + k[64 + i];
}

CASE(sha256) {
  int n = run.size(1 << 22, 300);
  auto blocks = run.input(run.integers<uint32_t>(n * 16));
  auto constants = run.input(run.integers<uint32_t>(72));
  run.time_each(sha256, n, blocks, constants, run.output<uint32_t>(n * 8), n);
}

__global__ void keccak(const uint64_t* seeds, uint64_t* digests, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  const int turns[24] = {1,  3,  6,  10, 15, 21, 28, 36, 45, 55, 2,  14,
                         27, 41, 56, 8,  25, 43, 62, 18, 39, 61, 20, 44};
  const int places[24] = {10, 7,  11, 17, 18, 3, 5,  16, 8,  21, 24, 4,
                          15, 23, 19, 13, 12, 2, 20, 14, 22, 9,  6,  1};
  uint64_t a[25] = {seeds[t]}, c[5];
  for (int round = 0; round < 24; round++) {
    for (int x = 0; x < 5; x++)
      c[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    for (int x = 0; x < 5; x++)
      for (int y = 0; y < 25; y += 5)
        a[y + x] ^= c[(x + 4) % 5] ^ rotl64(c[(x + 1) % 5], 1);
    uint64_t moving = a[1];
    for (int i = 0; i < 24; i++) {
      uint64_t next = a[places[i]];
      a[places[i]] = rotl64(moving, turns[i]);
      moving = next;
    }
    for (int y = 0; y < 25; y += 5) {
      for (int x = 0; x < 5; x++)
        c[x] = a[y + x];
      for (int x = 0; x < 5; x++)
        a[y + x] ^= ~c[(x + 1) % 5] & c[(x + 2) % 5];
    }
    a[0] ^= seeds[round];
  }
  digests[t] = a[0] ^ a[1] ^ a[2] ^ a[3];
}

CASE(keccak) {
  int n = run.size(1 << 21, 300);
  run.time_each(keccak, n, run.input(run.integers<uint64_t>(n)), run.output<uint64_t>(n), n);
}

__global__ void fnv(const uint8_t* text, const int* lengths, uint64_t* hashes, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint64_t h = 14695981039346656037ULL;
  for (int i = 0; i < lengths[t]; i++)
    h = (h ^ text[t * 32 + i]) * 1099511628211ULL;
  hashes[t] = h;
}

CASE(fnv) {
  int n = run.size(1 << 22, 300);
  auto text = run.input(run.integers<uint8_t>(n * 32));
  run.time_each(fnv, n, text, run.input(run.integers<int>(n, 33)), run.output<uint64_t>(n), n);
}

__global__ void crc32(const uint32_t* words, uint32_t* sums, int length, int n) {
  __shared__ uint32_t table[256];
  uint32_t entry = threadIdx.x;
  for (int bit = 0; bit < 8; bit++)
    entry = entry & 1 ? 0xedb88320 ^ (entry >> 1) : entry >> 1;
  table[threadIdx.x] = entry;
  __syncthreads();
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint32_t crc = ~0U;
  for (int i = 0; i < length; i++) {
    crc ^= words[i * n + t];
    for (int byte = 0; byte < 4; byte++)
      crc = table[crc & 255] ^ (crc >> 8);
  }
  sums[t] = ~crc;
}

CASE(crc32) {
  int n = run.size(1 << 20, 300), length = 32;
  auto words = run.input(run.integers<uint32_t>(n * length));
  run.time_each(crc32, n, words, run.output<uint32_t>(n), length, n);
}

__global__ void bloom_filter(const uint64_t* keys, const uint32_t* filter, uint64_t bits,
                             int probes, uint8_t* hits, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint64_t h = keys[t];
  int found = 0;
  for (int i = 0; i < probes; i++) {
    h = (h ^ (h >> 33)) * 0xff51afd7ed558ccdULL + i;
    uint64_t bit = h % bits;
    found += (filter[bit / 32] >> (bit % 32)) & 1;
  }
  hits[t] = found;
}

CASE(bloom_filter) {
  int n = run.size(1 << 23, 300);
  uint64_t bits = 1000003;
  auto keys = run.input(run.integers<uint64_t>(n));
  auto filter = run.input(run.integers<uint32_t>(bits / 32 + 1));
  run.time_each(bloom_filter, n, keys, filter, bits, 7, run.output<uint8_t>(n), n);
}
