// asin, acos, atan and atan2.
#include "coefficients.h"
#include "export.h"

namespace vkk::math {
namespace {

/// quadrants * pi / 2 + angle, for one or two quadrants.
template <class T> T add_quadrants(T quadrants, T angle) {
  return mad(quadrants, half_pi_high<T>, mad(quadrants, half_pi_low<T>, angle));
}

template <class T> constexpr T asin_series_limit = T(0.6);

/// asin(a) up to the series' limit. Above it, acos(a) = 2 asin(sqrt((1 - a) / 2)); NaN above 1.
template <class T> T asin_or_acos(T a) {
  bool is_small = a <= asin_series_limit<T>;
  T square = is_small ? a * a : mad(a, T(-0.5), T(0.5));
  T sine = is_small ? a : a < 1 ? root(square) : a == 1 ? T(0) : nan<T>;
  T angle = mad(sine * square, asin_tail(square), sine);
  return is_small ? angle : 2 * angle;
}

template <class T> T asin(T x) {
  T a = abs(x);
  if (a < negligible_square<T>)
    return x;
  T angle = asin_or_acos(a);
  return flip_sign(a <= asin_series_limit<T> ? angle : add_quadrants(T(1), -angle), sign_of(x));
}

template <class T> T acos(T x) {
  T angle = asin_or_acos(abs(x));
  if (abs(x) <= asin_series_limit<T>)
    return add_quadrants(T(1), flip_sign(-angle, sign_of(x)));
  return x < 0 ? add_quadrants(T(2), -angle) : angle;
}

/// For 0 <= t <= 1. Programs write pi as 4 * atan(1), so that one is correctly rounded.
template <class T> T atan_to_one(T t) {
  T square = t * t;
  return t == 1 ? half_pi_high<T> / 2 : mad(t * square, atan_tail(square), t);
}

template <class T> T atan(T x) {
  T a = abs(x);
  if (!(a >= negligible_square<T>))
    return x;
  T angle = atan_to_one(a > 1 ? reciprocal(min(a, T(0x1p60))) : a);
  return flip_sign(a > 1 ? add_quadrants(T(1), -angle) : angle, sign_of(x));
}

/// smaller / larger for any two magnitudes, where 0 / 0 is 0 and infinity / infinity is 1.
template <class T> T slope(T smaller, T larger) {
  if (all(smaller >= T(0x1p-60), larger <= T(0x1p60))) [[likely]]
    return quotient(smaller, larger);
  if (is_nan(larger))
    return larger;
  if (is_zero(smaller) || is_infinite(larger))
    return is_infinite(smaller) ? 1 : 0;
  auto a = split_exponent(smaller), b = split_exponent(larger);
  return scale(quotient(a.value, b.value), a.exponent - b.exponent);
}

template <class T> T atan2(T y, T x) {
  auto rise = magnitude_of(y), run = magnitude_of(x);
  T t = slope(from_bits<T>(min(rise, run)), from_bits<T>(max(rise, run)));
  T angle = t < negligible_square<T> ? t : atan_to_one(t);
  if (rise > run)
    angle = add_quadrants(T(1), flip_sign(-angle, sign_of(x)));
  else if (is_negative(x))
    angle = add_quadrants(T(2), -angle);
  return flip_sign(angle, sign_of(y));
}

} // namespace
} // namespace vkk::math

VKK_EXPORT_UNARY(asin)
VKK_EXPORT_UNARY(acos)
VKK_EXPORT_UNARY(atan)
VKK_EXPORT_BINARY(atan2)
