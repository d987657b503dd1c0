// sqrt, which is correctly rounded, cbrt and hypot.
#include "arithmetic.h"
#include "export.h"

namespace vkk::math {
namespace {

/// Moves a close estimate to the nearest root by its integer residual, which is small enough to
/// survive wrapping around.
template <class T> [[gnu::noinline]] T sqrt_in_integers(T x) {
  using word = word_of<T>;
  if (is_zero(x) || to_bits(x) == format<T>::infinity)
    return x;
  if (to_bits(x) > format<T>::infinity)
    return nan<T>;
  auto parts = unpack(x);
  int odd = parts.exponent & 1;
  word estimate = to_bits(root(scale_normal(split_exponent(x).value, odd)));
  word significand = estimate - to_bits(T(1)) + format<T>::unit;
  word residual =
      (parts.significand << (format<T>::fraction_bits + odd)) - significand * significand;
  estimate += word(top_bit(significand - residual)) - word(top_bit(residual + significand - 1));
  return scale_normal(from_bits<T>(estimate), parts.exponent >> 1);
}

/// The root of infinity becomes NaN, which is not certain.
attempt<float> quick_sqrt(float x) {
  float inverse = rough_reciprocal_root(x);
  float estimate = x * inverse;
  auto result =
      correct_estimate(estimate, mad(-estimate, estimate, x), inverse * ((1 - rough_margin) / 2),
                       inverse * ((1 + rough_margin) / 2));
  return {result.value, all(result.is_certain, x >= least_with_residual<float>)};
}

attempt<double> quick_sqrt(double x) {
  double inverse = rough_reciprocal_root(x);
  double rough = x * inverse, rough_slope = 0.5 * inverse;
  double error = mad(-rough, rough_slope, 0.5 - newton_bias);
  double estimate = mad(rough, error, rough), slope = mad(rough_slope, error, rough_slope);
  auto result =
      correct_estimate(estimate, mad(-estimate, estimate, x), slope, slope * (1 + newton_margin));
  return {result.value, all(result.is_certain, in_range(x, least_with_residual<double>, 0x1p1020))};
}

template <class T> T sqrt(T x) {
  return or_else(quick_sqrt(x), [=] { return sqrt_in_integers(x); });
}

/// Newton's step, which doubles the good bits of an estimate.
template <class T> T improve_cube_root(T x, T estimate, T slope) {
  auto square = exact_product(estimate, estimate);
  return mad(mad(-square.low, estimate, cancelling_mad(-square.high, estimate, x)), slope,
             estimate);
}

/// The estimate is good to 15 bits.
float moderate_cube_root(float x) {
  float inverse_square = device::exp2(device::log2(abs(x)) * (-2.0f / 3));
  return improve_cube_root(x, x * inverse_square, inverse_square * (1.0f / 3));
}

/// The estimate is good to 16 bits, so a step of third order comes first.
double moderate_cube_root(double x) {
  double estimate = with_sign_of<double>(device::exp2(device::log2(abs(float(x))) * (1.0f / 3)), x);
  double slope = reciprocal(3 * (estimate * estimate));
  double step = mad(-estimate * estimate, estimate, x) * slope;
  return improve_cube_root(x, estimate + mad(step * step, -3 * estimate * slope, step), slope);
}

template <class T> attempt<T> quick_cbrt(T x) {
  return {moderate_cube_root(x), all(at_least(x, T(0x1p-60)), !at_least(x, T(0x1p60)))};
}

template <class T> T cbrt(T x) {
  return or_else(quick_cbrt(x), [=] {
    if (!is_finite_nonzero(x))
      return x;
    auto parts = split_exponent(x);
    int third = parts.exponent / 3;
    T moderate = scale_normal(parts.value, parts.exponent - 3 * third);
    return flip_sign(scale_normal(moderate_cube_root(moderate), third), sign_of(x));
  });
}

template <class T> T hypot_in_range(T larger, T smaller) {
  return root(mad(larger, larger, smaller * smaller));
}

template <class T> T hypot(T x, T y) {
  T larger = from_bits<T>(max(magnitude_of(x), magnitude_of(y)));
  T smaller = from_bits<T>(min(magnitude_of(x), magnitude_of(y)));
  if (in_range(larger, T(0x1p-40), T(0x1p60))) [[likely]]
    return hypot_in_range(larger, smaller);
  if (is_infinite(smaller))
    return smaller;
  if (!is_finite(larger) || is_zero(smaller))
    return larger;
  auto a = split_exponent(larger), b = split_exponent(smaller);
  T ratio = scale_normal(b.value, max(b.exponent - a.exponent, -60));
  return scale(hypot_in_range(a.value, ratio), a.exponent);
}

} // namespace
} // namespace vkk::math

VKK_EXPORT_QUICK_UNARY(sqrt)
VKK_EXPORT_QUICK_UNARY(cbrt)
VKK_EXPORT_BINARY(hypot)
