// Accurate arithmetic from the device's loose instructions, for operands of moderate size.
#pragma once

#include "format.h"
#include "instructions.h"

namespace vkk::math {

using device::mad;
using device::math_is_tight;

template <class T> bool fma_is_fused() { return device::fma_is_fused(format<T>::width); }

inline float abs(float x) { return __builtin_fabsf(x); }
inline double abs(double x) { return __builtin_fabs(x); }
inline float trunc(float x) { return __builtin_truncf(x); }
inline double trunc(double x) { return __builtin_trunc(x); }
inline float rint(float x) { return __builtin_rintf(x); }
inline double rint(double x) { return __builtin_rint(x); }

template <class T> T with_sign_of(T magnitude, T x) {
  return from_bits<T>(magnitude_of(magnitude) | sign_of(x));
}

/// Evaluates every condition: one branch is faster than a chain of them.
template <class... Conditions> bool all(Conditions... conditions) {
  return (int(conditions) & ...);
}

/// |x| >= bound, for a power of two; false for NaN. A double's top word is compared as a float,
/// which takes one cheap instruction, and makes this false from 2^1017 up as well.
template <class T> bool at_least(T x, T bound) {
  return abs(from_bits<float>(top_word(x))) >= from_bits<float>(top_word(bound));
}

/// What a function's common path gives. That path has no branch, and takes any argument.
template <class T> struct attempt {
  T value;
  /// If not, the value means nothing.
  bool is_certain;
};

/// One rarely taken branch, after the common path.
template <class T, class Otherwise> T or_else(attempt<T> quick, Otherwise otherwise) {
  if (!quick.is_certain) [[unlikely]]
    quick.value = otherwise();
  return quick.value;
}

/// Below this, x^2 is lost beside 1, so an odd function with a slope of 1 at zero gives x.
template <class T> constexpr T negligible_square = by_type<T>(0x1p-13f, 0x1p-27);

/// c0 + c1 x + c2 x^2 + ... The coefficients are arguments so that they never become a table.
template <class T, class... Rest> T polynomial(T x, T first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0)
    return first;
  else
    return mad(polynomial(x, rest...), x, first);
}

template <class T> struct integer_value {
  T value;
  int integer;
};

/// The integer nearest to a * b, if that is below 2^22 for a float or 2^31 for a double; otherwise
/// any value, but nothing undefined. Adding a large constant is faster than converting.
template <class T> integer_value<T> round_product(T a, T b) {
  constexpr T shifter = T(1.5) * power_of_two<T>(format<T>::fraction_bits);
  T sum = mad(a, b, shifter);
  return {sum - shifter, int(u32(to_bits(sum) - to_bits(shifter)))};
}

/// The sum `high + low`, kept apart for twice the precision.
template <class T> struct extended {
  T high, low;
};

template <class T> extended<T> operator-(extended<T> x) { return {-x.high, -x.low}; }

/// Exact if |larger| >= |smaller| or `larger` is zero.
template <class T> extended<T> ordered_sum(T larger, T smaller) {
  T sum = larger + smaller;
  return {sum, (larger - sum) + smaller};
}

template <class T> extended<T> exact_sum(T a, T b) {
  T sum = a + b;
  T from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// Two parts so short that the product of any two is exact.
template <class T> extended<T> split_digits(T x) {
  constexpr word_of<T> last = word_of<T>(1) << ((format<T>::digits + 1) / 2);
  T high = from_bits<T>((to_bits(x) + last / 2) & -last);
  return {high, x - high};
}

template <class T> extended<T> exact_product(T a, T b) {
  T product = a * b;
  if (fma_is_fused<T>())
    return {product, mad(a, b, -product)};
  auto x = split_digits(a), y = split_digits(b);
  return {product, x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

/// The result's low part may reach a few ULP of its high part.
template <class T> extended<T> operator*(extended<T> a, T b) {
  auto product = exact_product(a.high, b);
  return {product.high, mad(a.low, b, product.low)};
}

template <class T> extended<T> operator+(extended<T> a, extended<T> b) {
  auto sum = exact_sum(a.high, b.high);
  return {sum.high, sum.low + (a.low + b.low)};
}

/// a * b + c without losing the product's low digits: rounded once if the terms nearly cancel.
template <class T> T cancelling_mad(T a, T b, T c) {
  if (fma_is_fused<T>())
    return mad(a, b, c);
  auto product = exact_product(a, b);
  return (product.high + c) + product.low;
}

// Vulkan promises no more of a double's division and square root than of a float's, so what follows
// starts from floats. A divisor or radicand, and its reciprocal, must be well within the normal
// range.

inline float rough_reciprocal(float x) { return device::reciprocal(x); }

/// Good to 19 bits. Only top words move to and from float, which is faster than converting and has
/// a double's range.
inline double rough_reciprocal(double x) {
  constexpr u32 fraction = 0xfffff;
  u32 inverse = to_bits(
      device::reciprocal(from_bits<float>(((top_word(x) & fraction) << 3) | to_bits(1.0f))));
  u32 rebias = 2 * top_word(1.0) - (to_bits(1.0f) >> 3);
  return from_bits<double>(u64((inverse >> 3) + rebias - (top_word(x) & ~fraction)) << 32);
}

inline float rough_reciprocal_root(float x) { return device::rsqrt(x); }

inline double rough_reciprocal_root(double x) {
  // The exponent's last bit comes along, so the float is from 1/2 to 2.
  constexpr u32 kept = 0x1fffff;
  u32 inverse =
      to_bits(device::rsqrt(from_bits<float>(((top_word(x) & kept) << 3) | to_bits(0.5f))));
  u32 rebias = top_word(1.0) - (to_bits(1.0f) >> 3) + (top_word(0.5) >> 1);
  return from_bits<double>(u64((inverse >> 3) + rebias - ((top_word(x) & ~kept) >> 1)) << 32);
}

/// Within 2.5 ULP.
template <class T> T reciprocal(T x) {
  T estimate = rough_reciprocal(x);
  if constexpr (is_float<T>)
    return estimate;
  T error = mad(-x, estimate, T(1));
  return mad(mad(error, error, error), estimate, estimate);
}

/// Barely over half an ULP.
template <class T> T quotient(T a, T b) {
  T inverse = reciprocal(b);
  T estimate = a * inverse;
  return mad(cancelling_mad(-estimate, b, a), inverse, estimate);
}

/// Within 2 ULP.
template <class T> T reciprocal_root(T x) {
  T estimate = rough_reciprocal_root(x);
  if constexpr (is_float<T>)
    return estimate;
  T error = mad(-x * estimate, estimate, T(1));
  return mad(mad(error, T(0.375), T(0.5)), error * estimate, estimate);
}

/// Barely over half an ULP.
template <class T> T root(T x) {
  T inverse = reciprocal_root(x);
  T estimate = x * inverse;
  return mad(cancelling_mad(-estimate, estimate, x), T(0.5) * inverse, estimate);
}

/// Rounds estimate + residual * slope, given one slope that is a little too small and one a little
/// too large. The exact value lies between the two sums, so if they round alike, as all but about
/// one in a million do, that is the answer. It is never certain without a fused Fma.
template <class T> attempt<T> correct_estimate(T estimate, T residual, T low_slope, T high_slope) {
  T under = mad(residual, low_slope, estimate), over = mad(residual, high_slope, estimate);
  return {over, all(fma_is_fused<T>(), over == under)};
}

/// More than the error of a float's rough reciprocal or root, with a few roundings.
constexpr float rough_margin = 0x1p-20f;

/// Newton's step from a double's rough reciprocal or root falls short, by less than the margin. The
/// bias keeps it short whatever the roundings.
constexpr double newton_margin = 0x1p-36, newton_bias = 0x1p-50;

/// Below this a residual could underflow and still matter.
template <class T> constexpr T least_with_residual = by_type<T>(0x1p-100f, 0x1p-960);

} // namespace vkk::math
