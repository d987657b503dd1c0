// exp, exp2, exp10, expm1 and pow.
#include "exponential.h"
#include "export.h"
#include "logarithm.h"

namespace vkk::math {
namespace {

/// Clamps to [0, 1], NaN to 0. GPUs do that for free in the instruction that gives x.
float saturate(float x) { return __builtin_fminf(__builtin_fmaxf(x, 0), 1); }

/// 2^(x * factor) = 2^k 2^r for every x, from a tight `exp2` and with no branch. k stays between
/// -125 and 127, so beyond those r grows instead.
float tight_exp2(float x, extended<float> factor) {
  constexpr float shifter = 0x1.8p23f + format<float>::bias, least = -125, span = 252;
  float shifted = mad(saturate(mad(x, factor.high / span, -least / span)), span, shifter + least);
  float r = mad(x, factor.high, shifter - shifted);
  float fraction = device::exp2(factor.low == 0 ? r : mad(x, factor.low, r));
  float normal = fraction * from_bits<float>(to_bits(shifted) << format<float>::fraction_bits);
  // If the result is subnormal, and may be flushed, then the fraction is below 1/2, and this sum
  // rounds it to the result's bits. Otherwise the sum's are the lesser bits, even beside a NaN.
  int subnormal = int(to_bits(saturate(fraction + 0.5f)) - to_bits(0.5f));
  return from_bits<float>(max(int(to_bits(normal)), subnormal));
}

/// The tails of a bell curve are too common to cost a whole stretch of calls its common path.
template <class T> attempt<T> quick_assemble_or_zero(exponential<T> parts) {
  bool vanishes = parts.power.value <= -T(format<T>::bias + format<T>::digits);
  auto normal = quick_assemble(parts);
  return {vanishes ? T(0) : normal.value, vanishes || normal.is_certain};
}

template <class T> attempt<T> quick_exp(T x) {
  if constexpr (is_float<T>)
    if (math_is_tight())
      return {tight_exp2(x, {log2_e_high<T>, log2_e_low<T>}), true};
  return quick_assemble_or_zero(exp_parts(x));
}

template <class T> attempt<T> quick_exp2(T x) {
  if constexpr (is_float<T>)
    if (math_is_tight())
      return {tight_exp2(x, {1, 0}), true};
  return quick_assemble_or_zero(exp2_parts(x));
}

template <class T> T exp(T x) {
  return is_float<T> && math_is_tight() ? quick_exp(x).value : assemble(exp_parts(x));
}

template <class T> T exp2(T x) {
  return is_float<T> && math_is_tight() ? quick_exp2(x).value : assemble(exp2_parts(x));
}

template <class T> T exp10(T x) {
  return assemble(exp_parts(extended<T>{ln10_high<T>, ln10_low<T>} * x));
}

template <class T> T expm1(T x) {
  if (!(abs(x) >= negligible_square<T> * negligible_square<T>))
    return x;
  x = min(max(x, T(-40)), by_type<T>(89, 710));
  auto k = round_product(x, log2_e_high<T>);
  auto excess = expm1_reduced<T>({x, 0}, k.value);
  // Half of the result is computed, since 2^k may overflow where the result does not.
  T half_power = power_of_two<T>(k.integer - 1);
  return 2 * mad(half_power, excess.low, mad(half_power, excess.high, half_power - T(0.5)));
}

/// From here on an exponent is even, and acts as an infinity does.
template <class T> constexpr T huge_exponent = T(0x1p100);

/// `power` is |x|^y, if both are finite and not zero.
template <class T> T unusual_pow(T x, T y, exponential<T> power) {
  if (is_zero(y) || to_bits(x) == to_bits(T(1)))
    return 1;
  if (is_nan(x) || is_nan(y))
    return nan<T>;
  bool is_whole = abs(y) >= 1 && trunc(y) == y;
  word_of<T> sign = is_whole && trunc(y * T(0.5)) != y * T(0.5) ? sign_of(x) : 0;
  if (!is_finite_nonzero(x) || abs(y) >= huge_exponent<T>) {
    T base = from_bits<T>(magnitude_of(x));
    T limit = base == 1 ? T(1) : (base > 1) != is_negative(y) ? infinity<T> : T(0);
    return flip_sign(limit, sign);
  }
  return is_negative(x) && !is_whole ? nan<T> : flip_sign(assemble(power), sign);
}

/// The logarithm comes before any branch, so a loop that keeps the base takes it only once.
template <class T> T pow(T x, T y) {
  auto power = exp_parts(log_extended(reduce_for_log(from_bits<T>(magnitude_of(x)))) * y);
  auto usual = quick_assemble(power);
  usual.is_certain = all(usual.is_certain, is_positive_normal(x), abs(y) < huge_exponent<T>);
  return or_else(usual, [=] { return unusual_pow(x, y, power); });
}

} // namespace
} // namespace vkk::math

VKK_EXPORT_QUICK_UNARY(exp)
VKK_EXPORT_QUICK_UNARY(exp2)
VKK_EXPORT_UNARY(exp10)
VKK_EXPORT_UNARY(expm1)
VKK_EXPORT_BINARY(pow)
