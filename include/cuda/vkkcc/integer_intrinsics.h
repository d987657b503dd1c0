// The intrinsics on whole integers.
#pragma once

#include <vector_types.h>
#include <vkkcc/builtins.h>
#include <vkkcc/rounding.h>
#include <vkkcc/wide_product.h>

VKKCC_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
VKKCC_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
VKKCC_DEVICE int __clz(int x) { return __builtin_clzg(unsigned(x), 32); }
VKKCC_DEVICE int __clzll(long long x) { return __builtin_clzg(static_cast<unsigned long>(x), 64); }
VKKCC_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
VKKCC_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
VKKCC_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
VKKCC_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

/// The position of the nth set bit from `base` on, upwards or for a negative n downwards.
VKKCC_DEVICE unsigned __fns(unsigned mask, unsigned base, int n) {
  int left = n < 0 ? -n : n;
  if (n == 0)
    return mask >> base & 1 ? base : ~0u;
  for (unsigned at = base; at < 32; at += n < 0 ? -1 : 1)
    if ((mask >> at & 1) != 0 && --left == 0)
      return at;
  return ~0u;
}

VKKCC_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  unsigned result = 0;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    unsigned from = selectors >> 4 * i;
    result |= ((from & 4 ? high : low) >> 8 * (from & 3) & 0xff) << 8 * i;
  }
  return result;
}

VKKCC_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return high << (shift & 31) | low >> 1 >> (~shift & 31);
}
VKKCC_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return low >> (shift & 31) | high << 1 << (~shift & 31);
}
VKKCC_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? low : __funnelshift_l(low, high, shift);
}
VKKCC_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? high : __funnelshift_r(low, high, shift);
}

VKKCC_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
VKKCC_DEVICE int __mul24(int a, int b) {
  return int(unsigned(int(unsigned(a) << 8) >> 8) * unsigned(int(unsigned(b) << 8) >> 8));
}
VKKCC_DEVICE int __mulhi(int a, int b) { return vkkcc::high_product(a, b); }
VKKCC_DEVICE unsigned __umulhi(unsigned a, unsigned b) { return vkkcc::high_product(a, b); }
VKKCC_DEVICE long long __mul64hi(long long a, long long b) { return vkkcc::high_product(a, b); }
VKKCC_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return vkkcc::high_product(a, b);
}

VKKCC_DEVICE int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
VKKCC_DEVICE int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
VKKCC_DEVICE unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
VKKCC_DEVICE unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }
VKKCC_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned sum) {
  return (a > b ? a - b : b - a) + sum;
}
VKKCC_DEVICE unsigned __sad(int a, int b, unsigned sum) {
  return __usad(a ^ 0x80000000u, b ^ 0x80000000u, sum);
}

#define VKKCC_DOT_PRODUCTS(T, Half, Byte, Halves, Bytes, is_signed)                                \
  VKKCC_DEVICE T __dp4a(T a, T b, T sum) {                                                         \
    return T(unsigned(vkk::builtin::dot4(a, b, is_signed, is_signed)) + sum);                      \
  }                                                                                                \
  VKKCC_DEVICE T __dp2a_lo(T a, T b, T sum) {                                                      \
    return T(unsigned(Half(a) * Byte(b) + Half(a >> 16) * Byte(b >> 8)) + sum);                    \
  }                                                                                                \
  VKKCC_DEVICE T __dp2a_hi(T a, T b, T sum) { return __dp2a_lo(a, b >> 16, sum); }                 \
  VKKCC_DEVICE T __dp4a(Bytes a, Bytes b, T sum) {                                                 \
    return __dp4a(vkkcc::bit_cast<T>(a), vkkcc::bit_cast<T>(b), sum);                              \
  }                                                                                                \
  VKKCC_DEVICE T __dp2a_lo(Halves a, Bytes b, T sum) {                                             \
    return __dp2a_lo(vkkcc::bit_cast<T>(a), vkkcc::bit_cast<T>(b), sum);                           \
  }                                                                                                \
  VKKCC_DEVICE T __dp2a_hi(Halves a, Bytes b, T sum) {                                             \
    return __dp2a_hi(vkkcc::bit_cast<T>(a), vkkcc::bit_cast<T>(b), sum);                           \
  }
VKKCC_DOT_PRODUCTS(int, static_cast<short>, static_cast<signed char>, short2, char4, true)
VKKCC_DOT_PRODUCTS(unsigned, static_cast<unsigned short>, static_cast<unsigned char>, ushort2,
                   uchar4, false)
#undef VKKCC_DOT_PRODUCTS
