// The functions that read or change a number's exponent or encoding.
#include "export.h"
#include "format.h"

namespace vkk::math {
namespace {

template <class T> T frexp(T x, int *exponent) {
  *exponent = 0;
  if (!is_finite_nonzero(x))
    return x;
  auto parts = split_exponent(x);
  *exponent = parts.exponent + 1;
  return flip_sign(scale_normal(parts.value, -1), sign_of(x));
}

template <class T, class Integer> T ldexp(T x, Integer exponent) {
  constexpr Integer beyond_range = 4096;
  return is_finite_nonzero(x) ? scale(x, int(min(max(exponent, -beyond_range), beyond_range))) : x;
}

/// FP_ILOGB0 and FP_ILOGBNAN are both INT_MIN, as on x86-64 Linux.
template <class T> int ilogb(T x) {
  if (is_finite_nonzero(x))
    return unpack(x).exponent;
  return is_infinite(x) ? __INT_MAX__ : -__INT_MAX__ - 1;
}

template <class T> T logb(T x) {
  if (is_finite_nonzero(x))
    return T(unpack(x).exponent);
  return is_zero(x) ? -infinity<T> : from_bits<T>(magnitude_of(x));
}

/// The neighbour of x on the side of a target, which is given by its encoding so that a float can
/// step toward a double without double arithmetic. `start` is x in the target's format.
template <class Format, class T>
T step_toward(T x, typename Format::word start, typename Format::word target) {
  auto from = start & ~Format::sign, to = target & ~Format::sign;
  if (max(from, to) > Format::infinity)
    return nan<T>;
  if (from == 0)
    return from_bits<T>((top_bit(target) ? format<T>::sign : 0) | word_of<T>(to != 0));
  if (start == target)
    return x;
  bool outward = to > from && !top_bit(start ^ target);
  return from_bits<T>(outward ? to_bits(x) + 1 : to_bits(x) - 1);
}

template <class T> T nextafter(T x, T y) {
  return step_toward<format<T>>(x, to_bits(x), to_bits(y));
}

} // namespace
} // namespace vkk::math

using namespace vkk::math;

VKK_EXPORT_UNARY(logb)
VKK_EXPORT_BINARY(nextafter)

extern "C" {
u64 __vkk_f32_to_f64_bits(u32 bits);

float __vkk_frexpf(float x, int *exponent) { return frexp(x, exponent); }
double __vkk_frexp(double x, int *exponent) { return frexp(x, exponent); }
float __vkk_ldexpf(float x, int exponent) { return ldexp(x, exponent); }
double __vkk_ldexp(double x, int exponent) { return ldexp(x, exponent); }
float __vkk_scalbnf(float x, int exponent) { return ldexp(x, exponent); }
double __vkk_scalbn(double x, int exponent) { return ldexp(x, exponent); }
float __vkk_scalblnf(float x, long exponent) { return ldexp(x, exponent); }
double __vkk_scalbln(double x, long exponent) { return ldexp(x, exponent); }
int __vkk_ilogbf(float x) { return ilogb(x); }
int __vkk_ilogb(double x) { return ilogb(x); }
float __vkk_nanf(const char * /*payload*/) { return nan<float>; }
double __vkk_nan(const char * /*payload*/) { return nan<double>; }

// A kernel's long double is a double.
float __vkk_nexttowardf(float x, double y) {
  return step_toward<format<double>>(x, __vkk_f32_to_f64_bits(to_bits(x)), to_bits(y));
}
double __vkk_nexttoward(double x, double y) { return nextafter(x, y); }
}
