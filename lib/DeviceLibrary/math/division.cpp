// Correctly rounded division, and the exact remainders.
#include "arithmetic.h"
#include "export.h"

namespace vkk::math {
namespace {

template <class Word> struct division {
  /// Only the low bits, if it is longer than a word.
  Word quotient;
  Word remainder;
};

/// Divides `dividend << shift` by `divisor`, both significands. A float estimates 16 bits of the
/// quotient at a time; the remainder is small, so it is exact although its terms wrap around.
template <class T>
division<word_of<T>> long_divide(word_of<T> dividend, word_of<T> divisor, int shift) {
  using word = word_of<T>;
  constexpr int ignored = format<T>::digits - format<float>::digits;
  float inverse = device::reciprocal(float(u32(divisor >> ignored)));
  division<word> result = {0, dividend};
  do {
    int step = min(shift, 16);
    float ratio = float(u32(result.remainder >> ignored)) * inverse;
    u32 digit = u32(mad(ratio, power_of_two<float>(step), 0.5f));
    word remainder = (result.remainder << step) - digit * divisor;
    bool too_large = top_bit(remainder);
    result = {(result.quotient << step) + digit - word(too_large),
              too_large ? remainder + divisor : remainder};
    shift -= step;
  } while (shift > 0);
  return result;
}

template <class T> [[gnu::noinline]] T divide_in_integers(T a, T b) {
  using word = word_of<T>;
  word sign = sign_of(a) ^ sign_of(b);
  if (!is_finite_nonzero(a) || !is_finite_nonzero(b)) {
    if (is_nan(a) || is_nan(b) || magnitude_of(a) == magnitude_of(b))
      return nan<T>;
    return from_bits<T>(magnitude_of(a) > magnitude_of(b) ? sign | format<T>::infinity : sign);
  }
  auto x = unpack(a), y = unpack(b);
  int below_one = int(x.significand < y.significand);
  auto result = long_divide<T>(x.significand, y.significand, format<T>::width - 1 + below_one);
  return round_and_pack<T>(sign, result.quotient | word(result.remainder != 0),
                           x.exponent - y.exponent - below_one);
}

attempt<float> moderate_quotient(float a, float b) {
  float inverse = rough_reciprocal(b);
  float estimate = a * inverse;
  return correct_estimate(estimate, mad(-estimate, b, a), inverse * (1 - rough_margin),
                          inverse * (1 + rough_margin));
}

attempt<double> moderate_quotient(double a, double b) {
  double rough = rough_reciprocal(b);
  double inverse = mad(mad(-b, rough, 1 - newton_bias), rough, rough);
  double estimate = a * inverse;
  return correct_estimate(estimate, mad(-estimate, b, a), inverse, inverse * (1 + newton_margin));
}

template <class T> attempt<T> quick_div(T a, T b) {
  constexpr T least = by_type<T>(0x1p-125f, 0x1p-1000);
  // An estimate that is not finite becomes NaN, which is not certain. A tight reciprocal that is
  // out of range leads to that, or to a zero.
  auto result = moderate_quotient(a, b);
  bool has_reciprocal = at_least(b, least);
  if constexpr (is_float<T>)
    has_reciprocal = math_is_tight() || all(has_reciprocal, abs(b) < 1 / least);
  return {result.value, all(result.is_certain, has_reciprocal, at_least(a, least_with_residual<T>),
                            at_least(result.value, least))};
}

template <class T> T div(T a, T b) {
  return or_else(quick_div(a, b), [=] { return divide_in_integers(a, b); });
}

/// `remainder * 2^exponent / unit`, which is exact.
template <class T> T pack_remainder(word_of<T> sign, word_of<T> remainder, int exponent) {
  if (remainder == 0)
    return from_bits<T>(sign);
  int shift = leading_zeros(remainder);
  return round_and_pack<T>(sign, remainder << shift, exponent + format<T>::spare_bits - shift);
}

template <class T> bool has_no_remainder(T x, T y) {
  return !is_finite(x) || is_nan(y) || is_zero(y);
}

template <class T> T fmod(T x, T y) {
  if (has_no_remainder(x, y))
    return nan<T>;
  if (magnitude_of(x) < magnitude_of(y))
    return x;
  auto a = unpack(x), b = unpack(y);
  auto result = long_divide<T>(a.significand, b.significand, a.exponent - b.exponent);
  return pack_remainder<T>(sign_of(x), result.remainder, b.exponent);
}

template <class T> T remquo(T x, T y, int *low_quotient) {
  *low_quotient = 0;
  if (has_no_remainder(x, y))
    return nan<T>;
  if (is_zero(x) || is_infinite(y))
    return x;
  auto a = unpack(x), b = unpack(y);
  int shift = a.exponent - b.exponent;
  if (shift < -1)
    return x;
  // Counting in halves of y's last place covers a shift of -1 too.
  division<word_of<T>> result = {0, a.significand};
  if (shift >= 0) {
    result = long_divide<T>(a.significand, b.significand, shift);
    result.remainder *= 2;
  }
  bool round_up = result.remainder + (result.quotient & 1) > b.significand;
  int count = int((u32(result.quotient) + u32(round_up)) & 7);
  *low_quotient = sign_of(x) == sign_of(y) ? count : -count;
  return pack_remainder<T>(round_up ? sign_of(x) ^ format<T>::sign : sign_of(x),
                           round_up ? 2 * b.significand - result.remainder : result.remainder,
                           b.exponent - 1);
}

template <class T> T remainder(T x, T y) {
  int unused = 0;
  return remquo(x, y, &unused);
}

} // namespace
} // namespace vkk::math

VKK_EXPORT_QUICK_BINARY(div)
VKK_EXPORT_BINARY(fmod)
VKK_EXPORT_BINARY(remainder)

extern "C" {
float __vkk_remquof(float x, float y, int *quotient) { return vkk::math::remquo(x, y, quotient); }
double __vkk_remquo(double x, double y, int *quotient) { return vkk::math::remquo(x, y, quotient); }
}
