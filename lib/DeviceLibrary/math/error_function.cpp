// erf and erfc.
#include "exponential.h"
#include "export.h"

namespace vkk::math {
namespace {

template <class T> T erf_below_one(T x) { return mad(x, erf_tail(x * x), x); }

template <class T> T erf_from_one(T x) {
  T power = log2_erfc(__builtin_elementwise_min(abs(x), by_type<T>(4, 6)) - 1);
  // erfc is below 0.16 here, which shrinks the error of the device's exp2.
  if constexpr (is_float<T>)
    return flip_sign(1 - device::exp2(power), sign_of(x));
  else
    return flip_sign(1 - assemble_normal(exp2_parts(power)), sign_of(x));
}

/// Not zero, and so small that a product could be flushed.
template <class T> bool is_tiny(T x) { return 2 * to_bits(x) - 1 < 2 * to_bits(T(0x1p-60)); }

/// Neighbouring invocations seldom take one side, so for floats a branch would save nothing.
template <class T> attempt<T> quick_erf(T x) {
  if constexpr (is_float<T>) {
    T below = erf_below_one(x), above = erf_from_one(x);
    return {abs(x) >= 1 ? above : below, !is_tiny(x)};
  } else {
    return {abs(x) >= 1 ? erf_from_one(x) : erf_below_one(x), !is_tiny(x)};
  }
}

template <class T> T erf(T x) {
  return or_else(quick_erf(x), [=] {
    auto parts = split_exponent(x);
    T product = mad(parts.value, erf_tail(T(0)), parts.value);
    return flip_sign(scale(product, parts.exponent), sign_of(x));
  });
}

/// One polynomial covers every a >= 0 once e^(-a^2) / (1 + 2a) is divided out, and the half line is
/// mapped into [-1, 1), after Shepherd and Laframboise.
template <class T> T erfc(T x) {
  if (is_nan(x))
    return x;
  if (abs(x) < negligible_square<T> * negligible_square<T>)
    return 1;
  T a = min(abs(x), by_type<T>(10.5f, 28));
  // The residual is taken from a itself, since a - 3 and a + 3 have lost its last digits.
  T inverse = reciprocal(a + 3);
  T mapped = (a - 3) * inverse;
  mapped = mad(cancelling_mad(-mapped, a, cancelling_mad(mapped + 1, T(-3), a)), inverse, mapped);

  auto decay = exp_parts(exact_product(a, -a));
  T numerator = mad(scaled_erfc_tail(mapped), decay.fraction, decay.fraction);
  T fraction = quotient(numerator, mad(a, T(2), T(1)));
  T upper_tail =
      a < 9 ? scale_normal(fraction, decay.power.integer) : scale(fraction, decay.power.integer);
  return x < 0 ? 2 - upper_tail : upper_tail;
}

} // namespace
} // namespace vkk::math

VKK_EXPORT_UNARY(erf)
VKK_EXPORT_QUICK(__vkk_erff_quick, float, quick_erf(x), float x)
VKK_EXPORT_UNARY(erfc)
