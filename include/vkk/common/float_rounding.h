// Conversions between `float` and the 16-bit formats. They work on 32-bit integers, so neither a
// device's rounding mode nor its flushing of subnormals changes a result.
#pragma once

#include <vkk/common/traits.h>

namespace vkk::detail {

/// `value / 2^shift`, to nearest even, for a shift from 1 to 31.
constexpr unsigned shift_rounding(unsigned value, unsigned shift) {
  return (value + (1U << (shift - 1)) - 1 + (value >> shift & 1)) >> shift;
}

constexpr unsigned short round_to_half(float value) {
  unsigned bits = __builtin_bit_cast(unsigned, value);
  unsigned magnitude = bits & 0x7fffffff;
  unsigned exponent = magnitude >> 23;
  unsigned result = 0;
  if (magnitude > 0x7f800000)
    result = 0x7e00 | (magnitude >> 13 & 0x3ff);
  else if (exponent >= 127 + 16)
    result = 0x7c00;
  else if (exponent >= 127 - 14)
    result = shift_rounding(magnitude - ((127 - 15) << 23), 13);
  else if (exponent >= 127 - 25)
    result = shift_rounding((magnitude & 0x7fffff) | 0x800000, 126 - exponent);
  return static_cast<unsigned short>(result | (bits >> 16 & 0x8000));
}

constexpr float widen_half(unsigned bits) {
  unsigned magnitude = bits & 0x7fff;
  unsigned result = (magnitude << 13) + ((magnitude >= 0x7c00 ? 255U - 31 : 127U - 15) << 23);
  // A subnormal half is a normal float, so this product is exact everywhere.
  if (magnitude < 0x400)
    result = __builtin_bit_cast(unsigned, static_cast<float>(magnitude) * 0x1p-24F);
  return __builtin_bit_cast(float, result | (bits & 0x8000) << 16);
}

constexpr unsigned short round_to_bfloat16(float value) {
  unsigned bits = __builtin_bit_cast(unsigned, value);
  bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
  return static_cast<unsigned short>(is_nan ? bits >> 16 | 0x40 : shift_rounding(bits, 16));
}

constexpr float widen_bfloat16(unsigned bits) { return __builtin_bit_cast(float, bits << 16); }

constexpr float double_to_odd_float(unsigned high, unsigned low) {
  int exponent = static_cast<int>(high >> 20 & 0x7ff) - (1023 - 127);
  unsigned fraction = (high & 0xfffff) << 3 | low >> 29 | (low << 3 != 0);
  unsigned result = 0x7f800000;
  if (exponent == 0x7ff - (1023 - 127)) {
    result |= fraction;
  } else if (exponent <= 0) {
    int shift = exponent < -24 ? 25 : 1 - exponent;
    fraction |= 0x800000;
    result = fraction >> shift | (fraction << (32 - shift) != 0);
  } else if (exponent < 255) {
    result = static_cast<unsigned>(exponent) << 23 | fraction;
  }
  return __builtin_bit_cast(float, result | (high & 0x80000000));
}

/// A float that rounds to 16 bits as `value` itself would: it is truncated, and its last bit is set
/// if anything was lost. Rounding to nearest twice could turn a near tie into a tie.
template <arithmetic T> constexpr float round_to_odd(T value) {
  if constexpr (sizeof(T) < 4 || one_of<T, float>) {
    return static_cast<float>(value);
  } else if constexpr (floating<T>) {
    auto bits = __builtin_bit_cast(unsigned long long, static_cast<double>(value));
    return double_to_odd_float(static_cast<unsigned>(bits >> 32), static_cast<unsigned>(bits));
  } else {
    using word = conditional<sizeof(T) == 4, unsigned, unsigned long long>;
    bool negative = value != 0 && !(value > 0);
    word magnitude = negative ? 0 - static_cast<word>(value) : static_cast<word>(value);
    // Dropping a byte at a time leaves at least 17 bits, and both formats have fewer than 15.
    float scale = negative ? -1.0F : 1.0F;
    for (; magnitude >> 24 != 0; scale *= 256)
      magnitude = magnitude >> 8 | ((magnitude & 0xff) != 0);
    return static_cast<float>(static_cast<unsigned>(magnitude)) * scale;
  }
}

} // namespace vkk::detail
