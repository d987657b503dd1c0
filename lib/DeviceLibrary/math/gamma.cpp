// tgamma and lgamma. Small arguments step to near 1 or 2 by gamma(x + 1) = x gamma(x), large ones
// use Stirling's series, and large negative ones are reflected.
#include "exponential.h"
#include "export.h"
#include "logarithm.h"

namespace vkk::math {
namespace {

template <class T> constexpr T stirling_start = 8;

/// log(gamma(a)), for a from `stirling_start` to 2^100.
template <class T> extended<T> stirling(T a) {
  auto log = log_extended(reduce_normal_for_log(a));
  T inverse = reciprocal(a);
  auto sum = extended<T>{log.high - 1, log.low} * (a - T(0.5)) +
             extended<T>{stirling_high<T>,
                         mad(inverse, stirling_tail(inverse * inverse), stirling_low<T>)};
  return ordered_sum(sum.high, sum.low);
}

/// `first`, times each of first + 1, first + 2 and so on that is below `end`. The factors are
/// exact.
template <class T> T rising_product(T first, T end) {
  T product = first;
  for (T factor = first + 1; factor < end; factor += 1)
    product *= factor;
  return product;
}

/// 1 / (gamma(x) gamma(-x)) = -x sin(pi x) / pi.
template <class T> T reflection(T x) {
  T whole = rint(x), f = x - whole;
  T sine = mad(f * (f * f), sinc_tail(f * f), f);
  return (trunc(whole * T(0.5)) == whole * T(0.5) ? -x : x) * sine;
}

template <class T> bool is_pole(T x) { return is_zero(x) || (x <= -1 && trunc(x) == x); }

/// For a small x = whole + f with |f| <= 1/2: gamma(x) / gamma(1 + f) if `whole` is positive, and
/// otherwise its reciprocal.
template <class T> T steps_from_one(T x, T whole, T f) {
  if (whole == 1)
    return 1;
  return whole > 0 ? rising_product(1 + f, x) : rising_product(x, f + T(0.5));
}

template <class T> T tgamma(T x) {
  if (is_nan(x) || is_pole(x))
    return is_zero(x) ? with_sign_of(infinity<T>, x) : nan<T>;
  if (abs(x) < T(0x1p-60)) {
    auto parts = split_exponent(x);
    return flip_sign(scale(quotient(T(1), parts.value), -parts.exponent), sign_of(x));
  }
  if (abs(x) < stirling_start<T>) {
    T whole = rint(x), f = x - whole;
    T steps = steps_from_one(x, whole, f);
    T excess = f * reciprocal_gamma_tail(f);
    return quotient(whole > 0 ? steps : T(1), whole > 0 ? 1 + excess : mad(steps, excess, steps));
  }
  auto log = stirling(min(abs(x), by_type<T>(45, 190))); // Far enough to overflow or vanish.
  auto parts = exp_parts(x < 0 ? -log : log);
  return scale(x < 0 ? quotient(parts.fraction, reflection(x)) : parts.fraction,
               parts.power.integer);
}

template <class T> T log_of_magnitude(T x) {
  return natural_log(reduce_for_log(from_bits<T>(magnitude_of(x))));
}

template <class T> T lgamma(T x) {
  if (!is_finite(x) || is_pole(x))
    return is_nan(x) ? x : infinity<T>;
  if (x > T(0x1p100))
    return x * (natural_log(reduce_normal_for_log(x)) - 1);
  if (abs(x) >= stirling_start<T>) {
    auto log = stirling(abs(x));
    if (x > 0)
      return log.high;
    auto sum = log + log_extended(reduce_normal_for_log(abs(reflection(x))));
    return -(sum.high + sum.low);
  }
  // Each side of 1.5 has a form that keeps its relative accuracy at the nearby zero.
  T whole = rint(x), f = x - whole;
  if (whole >= 2)
    return mad(f, lgamma_near_two(f),
               whole == 2 ? T(0) : log_of_magnitude(rising_product(2 + f, x)));
  return 0 - (log1p_finite(f * reciprocal_gamma_tail(f)) +
              log_of_magnitude(steps_from_one(x, whole, f)));
}

} // namespace
} // namespace vkk::math

VKK_EXPORT_UNARY(tgamma)
VKK_EXPORT_UNARY(lgamma)
