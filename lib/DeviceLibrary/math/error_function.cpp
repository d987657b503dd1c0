// erf and erfc.
#include "exponential.h"
#include "export.h"

namespace vkk::math {
namespace {

template <class T> T erf(T x) {
  T a = abs(x);
  if (!(a >= T(0x1p-60))) [[unlikely]] {
    if (!is_finite_nonzero(x))
      return x;
    auto parts = split_exponent(x);
    T product = mad(parts.value, erf_tail(T(0)), parts.value);
    return flip_sign(scale(product, parts.exponent), sign_of(x));
  }
  if (a < 1)
    return mad(x, erf_tail(x * x), x);
  T power = log2_erfc(min(a, by_type<T>(4, 6)) - 1);
  // erfc is below 0.16 here, which shrinks the error of the device's exp2.
  if constexpr (is_float<T>)
    return flip_sign(1 - device::exp2(power), sign_of(x));
  else
    return flip_sign(1 - assemble_normal(exp2_parts(power)), sign_of(x));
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
VKK_EXPORT_UNARY(erfc)
