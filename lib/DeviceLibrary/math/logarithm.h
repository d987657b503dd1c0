// log(x) = exponent * log(2) + log(1 + offset), where 1 + offset is within a factor sqrt(2) of 1.
#pragma once

#include "coefficients.h"

namespace vkk::math {

template <class T> struct log_argument {
  T offset;
  int exponent;
};

template <class T> log_argument<T> reduce_normal_for_log(T x) {
  constexpr int fraction_in_top_word = format<T>::fraction_bits - (format<T>::width - 32);
  int exponent = int(top_word(x) - top_word(sqrt_half<T>)) >> fraction_in_top_word;
  return {scale_normal(x, -exponent) - 1, exponent};
}

/// `x` is positive and finite.
template <class T> log_argument<T> reduce_for_log(T x) {
  // A subnormal's digits, put behind a 1 that is then taken away, are a normal number.
  bool is_subnormal = top_word(x) < top_word(from_bits<T>(format<T>::unit));
  T scaled_up = from_bits<T>(to_bits(x) | to_bits(T(1))) - 1;
  auto reduced = reduce_normal_for_log(is_subnormal ? scaled_up : x);
  return {reduced.offset, reduced.exponent + (is_subnormal ? 1 - format<T>::bias : 0)};
}

/// log(1 + f) - f.
inline float log1p_excess(float f) { return f * f * log1p_tail(f); }

/// A polynomial in f would be too long, so this one is in s = f / (2 + f). Since 2s is
/// f - f^2/2 + s f^2/2, the error of s reaches only the terms of third order.
inline double log1p_excess(double f) {
  double s = f * reciprocal(2 + f);
  double half_square = 0.5 * f * f;
  return mad(s, mad(s * s, log_ratio_tail(s * s), half_square), -half_square);
}

/// `correction` is a small term to add before the last roundings.
template <class T> T natural_log(log_argument<T> x, T correction = T(-0.0)) {
  T exponent = T(x.exponent);
  T small = log1p_excess(x.offset) + mad(exponent, ln2_low<T>, correction);
  return mad(exponent, ln2_high<T>, x.offset + small);
}

/// log((1 + x) * 2^doublings), for a finite x above -1.
template <class T> T log1p_finite(T x, int doublings = 0) {
  T sum = 1 + x;
  auto reduced = reduce_normal_for_log(sum);
  T lost = (x - (sum - 1)) * rough_reciprocal(min(sum, T(0x1p60)));
  bool is_near_zero = reduced.exponent == 0;
  return natural_log<T>({is_near_zero ? x : reduced.offset, reduced.exponent + doublings},
                        is_near_zero ? T(0) : lost);
}

/// Has 9 to 11 more bits than T, which is what e^x loses at the ends of its range.
template <class T> extended<T> log_extended(log_argument<T> x) {
  // log(1 + f) = 2s + s^3 (2/3 + s^2 P(s^2)), where s = f / (2 + f).
  auto divisor = ordered_sum(T(2), x.offset);
  T inverse = reciprocal(divisor.high);
  T s = x.offset * inverse;
  T s_error = mad(-s, divisor.low, cancelling_mad(-s, divisor.high, x.offset)) * inverse;

  auto square = exact_product(s, s);
  T z = square.high;
  auto cube = square * s;
  auto factor = ordered_sum(two_thirds_high<T>, mad(z, log_ratio_far_tail(z), two_thirds_low<T>));
  auto term = cube * factor.high;
  T slope = mad(mad(z, T(2), T(2)), z, T(2));
  T low = mad(s_error, slope, mad(cube.high, factor.low, term.low));

  T exponent = T(x.exponent);
  auto series = ordered_sum(2 * s, term.high);
  auto total = ordered_sum(exponent * ln2_high<T>, series.high);
  return {total.high, mad(exponent, ln2_low<T>, total.low + (series.low + low))};
}

} // namespace vkk::math
