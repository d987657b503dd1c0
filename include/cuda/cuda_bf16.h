// `__nv_bfloat16`, the upper half of a float, and `__nv_bfloat162`, a pair of them.
#pragma once

#include <cuda_fp16.h>

// Public headers test for this name to learn whether the types are declared.
#define __CUDA_BF16_TYPES_EXIST__

namespace vkkcc {

struct bfloat16_format {
  static VKKCC_SHARED unsigned short encode(float x) {
    unsigned bits = bit_cast<unsigned>(x);
    bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
    return static_cast<unsigned short>(is_nan ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
  }
  static VKKCC_SHARED float decode(unsigned short bits) {
    return bit_cast<float>(unsigned(bits) << 16);
  }
};

} // namespace vkkcc

VKKCC_NARROW_TYPES(__nv_bfloat16, __nv_bfloat162, vkkcc::bfloat16_format)
VKKCC_NARROW_CONVERSIONS(__nv_bfloat16, __nv_bfloat162, bfloat16, vkkcc::bfloat16_format)
VKKCC_NARROW_ARITHMETIC(__nv_bfloat16, __nv_bfloat162)
VKKCC_NARROW_ATOMICS(__nv_bfloat16, __nv_bfloat162)
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
VKKCC_NARROW_OPERATORS(__nv_bfloat16, , , __nv_bfloat16(1))
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
VKKCC_NARROW_OPERATORS(__nv_bfloat162, b, 2, __nv_bfloat162(1, 1))
#endif

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
