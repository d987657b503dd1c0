// fma, which rounds once even where the device's instruction rounds twice.
#include "arithmetic.h"

namespace vkk::math {
namespace {

template <class T> [[gnu::noinline]] T fma_in_integers(T a, T b, T c) {
  using word = word_of<T>;
  constexpr int spare = format<T>::spare_bits;
  if (!is_finite_nonzero(a) || !is_finite_nonzero(b))
    return a * b + c; // The product is exact.
  if (!is_finite(c))
    return c;
  if (is_zero(c))
    return a * b;

  // Both terms have their units digit four bits from the top, which leaves room for a carry and a
  // sign. They cancel deeply only if their exponents are close, and then aligning loses nothing.
  auto x = unpack(a), y = unpack(b), z = unpack(c);
  wide<word> product = multiply_wide(x.significand << spare, y.significand << (spare - 2));
  wide<word> addend = {z.significand << (spare - 3), 0};
  word product_sign = sign_of(a) ^ sign_of(b);
  int gap = x.exponent + y.exponent - z.exponent;

  bool product_leads = gap >= 0;
  wide<word> trailing = shift_right_sticky(product_leads ? addend : product, max(gap, -gap));
  wide<word> sum =
      (product_leads ? product : addend) + (product_sign == sign_of(c) ? trailing : -trailing);
  word sign = product_leads ? product_sign : sign_of(c);
  if (top_bit(sum.high)) {
    sum = -sum;
    sign ^= format<T>::sign;
  }
  if ((sum.high | sum.low) == 0)
    return 0;
  auto result = normalize(sum);
  return round_and_pack<T>(sign, result.bits, z.exponent + max(gap, 0) + 3 - result.shift);
}

template <class T> T fma(T a, T b, T c) {
  return fma_is_fused<T>() ? mad(a, b, c) : fma_in_integers(a, b, c);
}

} // namespace
} // namespace vkk::math

extern "C" {
float __vkk_fmaf(float a, float b, float c) { return vkk::math::fma(a, b, c); }
double __vkk_fma(double a, double b, double c) { return vkk::math::fma(a, b, c); }
}
