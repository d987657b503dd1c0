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

template <class T> T sqrt(T x) {
  T inverse = reciprocal_root(x);
  T estimate = x * inverse;
  auto result = correct_estimate(estimate, mad(-estimate, estimate, x), inverse, T(0.5));
  if (!all(result.is_certain, in_range(x, least_with_residual<T>, infinity<T>))) [[unlikely]]
    return sqrt_in_integers(x);
  return result.value;
}

template <class T> T cbrt(T x) {
  T a = from_bits<T>(magnitude_of(x));
  int third = 0;
  if (!in_range(a, T(0x1p-60), T(0x1p60))) [[unlikely]] {
    if (!is_finite_nonzero(x))
      return x;
    auto parts = split_exponent(x);
    third = parts.exponent / 3;
    a = scale_normal(parts.value, parts.exponent - 3 * third);
  }
  // Good to 16 bits. Newton's step adds as many again; a double takes a third-order step first.
  T estimate = device::exp2(device::log2(float(a)) * (1.0f / 3));
  T slope = reciprocal(3 * (estimate * estimate));
  if constexpr (!is_float<T>) {
    T step = mad(-estimate * estimate, estimate, a) * slope;
    estimate += mad(step * step, -3 * estimate * slope, step);
  }
  auto square = exact_product(estimate, estimate);
  T residual = mad(-square.low, estimate, cancelling_mad(-square.high, estimate, a));
  return flip_sign(scale_normal(mad(residual, slope, estimate), third), sign_of(x));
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

VKK_EXPORT_UNARY(sqrt)
VKK_EXPORT_UNARY(cbrt)
VKK_EXPORT_BINARY(hypot)
