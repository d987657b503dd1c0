#include "suite.h"

constexpr int LIMBS = 8;

__device__ static void montgomery(uint32_t* r, const uint32_t* a, const uint32_t* b,
                                  const uint32_t* m, uint32_t inverse) {
  uint32_t t[LIMBS + 2] = {};
  for (int i = 0; i < LIMBS; i++) {
    uint64_t carry = 0;
    for (int j = 0; j < LIMBS; j++) {
      carry += (uint64_t)a[j] * b[i] + t[j];
      t[j] = carry;
      carry >>= 32;
    }
    carry += t[LIMBS];
    t[LIMBS] = carry;
    t[LIMBS + 1] = carry >> 32;
    uint32_t q = t[0] * inverse;
    carry = ((uint64_t)q * m[0] + t[0]) >> 32;
    for (int j = 1; j < LIMBS; j++) {
      carry += (uint64_t)q * m[j] + t[j];
      t[j - 1] = carry;
      carry >>= 32;
    }
    carry += t[LIMBS];
    t[LIMBS - 1] = carry;
    t[LIMBS] = t[LIMBS + 1] + (carry >> 32);
  }
  for (int i = 0; i < LIMBS; i++)
    r[i] = t[i];
}

__global__ void montgomery_256(const uint32_t* in, uint32_t* out, int times, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint32_t x[LIMBS], m[LIMBS];
  for (int i = 0; i < LIMBS; i++) {
    x[i] = in[i * n + t];
    m[i] = in[i] | 1;
  }
  for (int i = 0; i < times; i++)
    montgomery(x, x, x, m, in[LIMBS]);
  for (int i = 0; i < LIMBS; i++)
    out[i * n + t] = x[i];
}

CASE(montgomery_256) {
  int n = run.size(1 << 20, 300);
  run.time_each(montgomery_256, n, run.input(run.integers<uint32_t>(n * LIMBS)),
                run.output<uint32_t>(n * LIMBS), 32, n);
}

__global__ void schoolbook_512(const uint32_t* in, uint32_t* out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint32_t a[16], b[16], product[32] = {};
  for (int i = 0; i < 16; i++) {
    a[i] = in[i * n + t];
    b[i] = in[(i + 16) * n + t];
  }
  for (int i = 0; i < 16; i++) {
    uint32_t carry = 0;
    for (int j = 0; j < 16; j++) {
      uint64_t sum = (uint64_t)a[i] * b[j] + product[i + j] + carry;
      product[i + j] = sum;
      carry = sum >> 32;
    }
    product[i + 16] = carry;
  }
  for (int i = 0; i < 32; i++)
    out[i * n + t] = product[i];
}

CASE(schoolbook_512) {
  int n = run.size(1 << 21, 300);
  run.time_each(schoolbook_512, n, run.input(run.integers<uint32_t>(n * 32)),
                run.output<uint32_t>(n * 32), n);
}

__global__ void modular_power(const uint32_t* bases, uint32_t* powers, uint32_t exponent,
                              uint64_t modulus, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint64_t result = 1, base = bases[t] % modulus;
  for (uint32_t e = exponent; e != 0; e >>= 1) {
    if (e & 1)
      result = result * base % modulus;
    base = base * base % modulus;
  }
  powers[t] = result;
}

CASE(modular_power) {
  int n = run.size(1 << 22, 300);
  run.time_each(modular_power, n, run.input(run.integers<uint32_t>(n)), run.output<uint32_t>(n),
                0xdeadbeefU, uint64_t(4294967291), n);
}

__global__ void gcd_64(const uint64_t* pairs, uint64_t* divisors, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  uint64_t a = pairs[t], b = pairs[n + t];
  while (b != 0) {
    uint64_t rest = a % b;
    a = b;
    b = rest;
  }
  divisors[t] = a;
}

CASE(gcd_64) {
  int n = run.size(1 << 22, 300);
  run.time_each(gcd_64, n, run.input(run.integers<uint64_t>(n * 2)), run.output<uint64_t>(n), n);
}

__global__ void goldilocks_field(const uint64_t* in, uint64_t* out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  const uint64_t wrap = 0xffffffff;
  uint64_t x = in[t];
  for (int i = 0; i < 64; i++) {
    uint64_t low = x * x, high = __umul64hi(x, x);
    uint64_t first = low - (high >> 32);
    if (low < (high >> 32))
      first -= wrap;
    x = first + (high & wrap) * wrap;
    if (x < first)
      x += wrap;
  }
  out[t] = x;
}

CASE(goldilocks_field) {
  int n = run.size(1 << 22, 300);
  run.time_each(goldilocks_field, n, run.input(run.integers<uint64_t>(n)), run.output<uint64_t>(n),
                n);
}
