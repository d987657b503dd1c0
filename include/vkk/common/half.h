// `half` and `bfloat16`: 16 bits in memory, `float` in arithmetic.
#pragma once

#include <vkk/common/float_rounding.h>
#include <vkk/common/traits.h>

namespace vkk {

// The two types differ only in their conversions.
#define VKK_STORAGE_FLOAT(type)                                                                    \
  type() = default;                                                                                \
  constexpr type(float value) : bits(detail::round_to_##type(value)) {}                            \
  template <detail::arithmetic T> constexpr type(T value) : type(detail::round_to_odd(value)) {}   \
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

} // namespace detail
} // namespace vkk
