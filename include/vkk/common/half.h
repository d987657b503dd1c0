// `half` and `bfloat16`: 16 bits in memory, `float` in arithmetic.
#pragma once

#include <vkk/common/float_rounding.h>
#include <vkk/common/std_declarations.h>
#include <vkk/common/traits.h>

namespace vkk {

// The two types differ only in their conversions.
#define VKK_STORAGE_FLOAT(type)                                                                    \
  type() = default;                                                                                \
  constexpr type(float value) : bits(detail::round_to_##type(value)) {}                            \
  template <detail::number_like T> constexpr type(T value) : type(detail::round_to_odd(+value)) {} \
  constexpr operator float() const { return detail::widen_##type(bits); }                          \
  static constexpr type from_bits(unsigned short bits) { return __builtin_bit_cast(type, bits); }  \
  template <class T> constexpr type& operator+=(T other) { return *this = *this + other; }         \
  template <class T> constexpr type& operator-=(T other) { return *this = *this - other; }         \
  template <class T> constexpr type& operator*=(T other) { return *this = *this * other; }         \
  template <class T> constexpr type& operator/=(T other) { return *this = *this / other; }         \
  unsigned short bits

/// IEEE 754 binary16. Conversions to it round once, to nearest even.
struct half {
  VKK_STORAGE_FLOAT(half);
};

/// The upper half of a `float`. Conversions to it round once, to nearest even.
struct bfloat16 {
  VKK_STORAGE_FLOAT(bfloat16);
};

#undef VKK_STORAGE_FLOAT

namespace detail {

template <class T>
concept storage_float = one_of<T, half, bfloat16>;

template <class T>
concept number = arithmetic<T> || storage_float<T>;

template <class T, int Digits, int MaxExponent> struct storage_float_limits {
  static constexpr bool is_specialized = true, is_signed = true, is_bounded = true;
  static constexpr bool is_integer = false, is_exact = false, is_modulo = false;
  static constexpr bool has_infinity = true, has_quiet_NaN = true;
  static constexpr int radix = 2, digits = Digits;
  static constexpr int max_exponent = MaxExponent, min_exponent = 3 - MaxExponent;

  static constexpr T denorm_min() { return T::from_bits(1); }
  static constexpr T min() { return T::from_bits(1 << (Digits - 1)); }
  static constexpr T epsilon() { return T::from_bits((MaxExponent - Digits) << (Digits - 1)); }
  static constexpr T infinity() { return T::from_bits((2 * MaxExponent - 1) << (Digits - 1)); }
  static constexpr T max() { return T::from_bits(infinity().bits - 1); }
  static constexpr T lowest() { return T::from_bits(max().bits | 0x8000); }
  static constexpr T quiet_NaN() { return T::from_bits(infinity().bits | 1 << (Digits - 2)); }
};

} // namespace detail
} // namespace vkk

template <>
class std::numeric_limits<vkk::half> : public vkk::detail::storage_float_limits<vkk::half, 11, 16> {
};

template <>
class std::numeric_limits<vkk::bfloat16>
    : public vkk::detail::storage_float_limits<vkk::bfloat16, 8, 128> {};
