// `__half`, the 16-bit float of IEEE 754, and `__half2`, a pair of them.
#pragma once

#include <vkkcc/narrow_floats.h>

// Public headers test for this name to learn whether the types are declared.
#define __CUDA_FP16_TYPES_EXIST__

namespace vkkcc {

struct half_format {
#ifdef VKKCC_ON_DEVICE
  static VKKCC_SHARED unsigned short encode(float x) {
    return bit_cast<unsigned short>(static_cast<_Float16>(x));
  }
  static VKKCC_SHARED float decode(unsigned short bits) { return bit_cast<_Float16>(bits); }
#else
  // Not every host compiler has `_Float16`.
  static VKKCC_SHARED unsigned short encode(float x) {
    unsigned bits = bit_cast<unsigned>(x), size = bits & 0x7fffffff;
    unsigned narrow = x != x               ? 0x7fff
                      : fabsf(x) >= 65520  ? 0x7c00
                      : size >= 0x38800000 ? (size - 0x38000000 + 0xfff + (size >> 13 & 1)) >> 13
                                           : unsigned(rintf(ldexpf(fabsf(x), 24)));
    return static_cast<unsigned short>((bits >> 16 & 0x8000) | narrow);
  }
  static VKKCC_SHARED float decode(unsigned short bits) {
    unsigned size = bits & 0x7fff;
    float wide = size < 0x400
                     ? ldexpf(float(size), -24)
                     : bit_cast<float>((size << 13) + (size < 0x7c00 ? 0x38000000 : 0x70000000));
    return bits == size ? wide : -wide;
  }
#endif
};

} // namespace vkkcc

VKKCC_NARROW_TYPES(__half, __half2, vkkcc::half_format)
VKKCC_NARROW_CONVERSIONS(__half, __half2, half, vkkcc::half_format)
VKKCC_NARROW_ARITHMETIC(__half, __half2)
VKKCC_NARROW_ATOMICS(__half, __half2)
#ifndef __CUDA_NO_HALF_OPERATORS__
VKKCC_NARROW_OPERATORS(__half, , , __half(1))
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
VKKCC_NARROW_OPERATORS(__half2, b, 2, __half2(1, 1))
#endif

#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
#endif
typedef __half __nv_half, nv_half;
typedef __half2 __nv_half2, nv_half2;

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
