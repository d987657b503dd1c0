// sin, cos, sincos and tan: reduction by multiples of pi / 2, then polynomials.
#include "coefficients.h"
#include "export.h"

namespace vkk::math {
namespace {

/// quadrant * pi / 2 + offset, where |offset| is at most about pi / 4.
template <class T> struct angle {
  T offset;
  u32 quadrant;
};

template <class T> word_of<T> two_over_pi_word(u32 index) {
  if constexpr (is_float<T>)
    return two_over_pi_float_words[index];
  else
    return two_over_pi_double_words[index];
}

/// Payne and Hanek's method. Of 2 / pi, earlier bits add only whole turns and later ones too
/// little, so the significand is multiplied by a window of three words.
template <class T> angle<T> reduce_large(T x) {
  using word = word_of<T>;
  constexpr int width = format<T>::width;
  if (!is_finite(x))
    return {nan<T>, 0};
  word significand = (to_bits(x) & (format<T>::unit - 1)) | format<T>::unit;
  int last_place =
      int(to_bits(x) >> format<T>::fraction_bits) - format<T>::bias - format<T>::fraction_bits;
  u32 start = u32(last_place - 2 + width);
  auto window = [start](u32 k) {
    u32 index = start / width + k;
    return funnel_left(two_over_pi_word<T>(index), two_over_pi_word<T>(index + 1),
                       int(start % width));
  };
  // In quarter turns, with two bits before the point.
  wide<word> turns =
      multiply_wide(significand, window(1)) +
      wide<word>{significand * window(0), multiply_wide(significand, window(2)).high};

  wide<word> fraction = {funnel_left(turns.high, turns.low, 2), turns.low << 2};
  bool rounds_up = top_bit(fraction.high);
  auto leading = normalize(rounds_up ? -fraction : fraction);
  constexpr word half_pi = is_float<T> ? half_pi_float_word : word(half_pi_double_word);
  auto radians = normalize(multiply_wide(leading.bits, half_pi));
  return {round_and_pack<T>(rounds_up ? format<T>::sign : 0, radians.bits,
                            -leading.shift - radians.shift),
          u32(turns.high >> (width - 2)) + u32(rounds_up)};
}

template <class T> bool is_moderate(T x) { return abs(x) < by_type<T>(0x1p17f, 0x1p30); }

template <class T> angle<T> reduce_moderate(T x) {
  T magnitude = abs(x);
  auto k = round_product(magnitude, two_over_pi<T>);
  T offset = cancelling_mad(k.value, -half_pi_high<T>, magnitude);
  offset = cancelling_mad(k.value, -half_pi_low<T>, offset);
  return {mad(k.value, -half_pi_lowest<T>, offset), u32(k.integer)};
}

/// Reduces |x|.
template <class T> angle<T> reduce(T x) {
  if (!is_moderate(x)) [[unlikely]]
    return reduce_large(from_bits<T>(magnitude_of(x)));
  return reduce_moderate(x);
}

template <class T> T sine_of(angle<T> x) {
  T square = x.offset * x.offset;
  T sine = mad(x.offset * square, sin_tail(square), x.offset);
  T cosine = mad(square, cos_tail(square), T(1));
  word_of<T> sign = word_of<T>(x.quadrant >> 1) << (format<T>::width - 1);
  return flip_sign((x.quadrant & 1) != 0 ? cosine : sine, sign);
}

template <class T> T cosine_of(angle<T> x) { return sine_of<T>({x.offset, x.quadrant + 1}); }

/// Completes an odd function with a slope of 1 at zero from its value at |x|.
template <class T> T extend_odd(T x, T at_magnitude) {
  return abs(x) < negligible_square<T> ? x : flip_sign(at_magnitude, sign_of(x));
}

template <class T> T sin(T x) { return extend_odd(x, sine_of(reduce(x))); }
template <class T> T cos(T x) { return cosine_of(reduce(x)); }

template <class T> attempt<T> quick_sin(T x) {
  return {extend_odd(x, sine_of(reduce_moderate(x))), is_moderate(x)};
}

template <class T> attempt<T> quick_cos(T x) {
  return {cosine_of(reduce_moderate(x)), is_moderate(x)};
}

template <class T> void sincos(T x, T *sine, T *cosine) {
  auto reduced = reduce(x);
  *sine = extend_odd(x, sine_of(reduced));
  *cosine = cosine_of(reduced);
}

template <class T> T tan(T x) {
  auto [offset, quadrant] = reduce(x);
  T square = offset * offset;
  T excess = offset * square * tan_tail(square);
  auto tangent = ordered_sum(offset, excess);
  if ((quadrant & 1) == 0)
    return extend_odd(x, tangent.high);
  T inverse = -reciprocal(tangent.high);
  T error = mad(inverse, tangent.low, cancelling_mad(inverse, tangent.high, T(1)));
  return flip_sign(mad(error, inverse, inverse), sign_of(x));
}

} // namespace
} // namespace vkk::math

VKK_EXPORT_QUICK_UNARY(sin)
VKK_EXPORT_QUICK_UNARY(cos)
VKK_EXPORT_UNARY(tan)

extern "C" {
void __vkk_sincosf(float x, float *sine, float *cosine) { vkk::math::sincos(x, sine, cosine); }
void __vkk_sincos(double x, double *sine, double *cosine) { vkk::math::sincos(x, sine, cosine); }
}
