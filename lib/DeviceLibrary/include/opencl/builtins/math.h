// The math, common and relational functions on floats.
#pragma once

#include <builtins/lanes.h>
#include <vkkcc/math_turns.h>

namespace vkk::opencl {

/// C's functions, overloaded for floats and doubles.
namespace scalar {

#define VKK_C(name)                                                                                \
  template <class... Rest> auto name(float x, Rest... rest) {                                      \
    return __builtin_##name##f(x, rest...);                                                        \
  }                                                                                                \
  template <class... Rest> auto name(double x, Rest... rest) {                                     \
    return __builtin_##name(x, rest...);                                                           \
  }
// clang-format off
#define VKK_FOR_EACH_C_FUNCTION(APPLY)                                                             \
  APPLY(acos) APPLY(acosh) APPLY(asin) APPLY(asinh) APPLY(atan) APPLY(atan2) APPLY(atanh)          \
  APPLY(cbrt) APPLY(ceil) APPLY(copysign) APPLY(cos) APPLY(cosh) APPLY(erf) APPLY(erfc) APPLY(exp) \
  APPLY(exp2) APPLY(exp10) APPLY(expm1) APPLY(fabs) APPLY(fdim) APPLY(floor) APPLY(fma) APPLY(fmax) \
  APPLY(fmin) APPLY(fmod) APPLY(frexp) APPLY(hypot) APPLY(ldexp) APPLY(lgamma) APPLY(log)          \
  APPLY(log2) APPLY(log10) APPLY(log1p) APPLY(logb) APPLY(pow) APPLY(remainder) APPLY(remquo)      \
  APPLY(rint) APPLY(round) APPLY(sin) APPLY(sinh) APPLY(sqrt) APPLY(tan) APPLY(tanh) APPLY(tgamma) \
  APPLY(trunc)
// clang-format on
VKK_FOR_EACH_C_FUNCTION(VKK_C)
VKK_C(ilogb)
VKK_C(nextafter)
#undef VKK_C

float rsqrt(float) __asm__("reciprocal_rootf");
double rsqrt(double) __asm__("reciprocal_root");

template <class T> constexpr T pi = T(3.14159265358979323846);
template <class T> constexpr T not_a_number = T(__builtin_nanf(""));

/// A half's neighbour is not that of the float which stands for it.
template <class E, class T> E next_after(T x, T toward) {
  if constexpr (sizeof(E) == 2)
    return x == 0 && !__builtin_isnan(toward) && toward != 0 ? E(copysign(0x1p-24f, toward))
           : x == toward || __builtin_isnan(toward)
               ? E(toward)
               : vkkcc::redirect(x < toward ? vkkcc::rounding::up : vkkcc::rounding::down, E(x),
                                 vkkcc::compare(toward, x));
  else
    return nextafter(x, toward);
}

/// The exponent 1 / n is rounded, which a step of Newton's method makes good.
template <class T> T root(T x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0))
    return not_a_number<T>;
  T size = pow(fabs(x), 1 / T(n));
  if (T ratio = fabs(x) / pow(size, T(n)); __builtin_isnormal(ratio))
    size += size * (ratio - 1) / T(n);
  return n % 2 == 0 ? size : copysign(size, x);
}

/// A float cannot tell whether a large exponent is odd.
template <class T> T whole_power(T x, int n) {
  T size = pow(fabs(x), T(n));
  return n % 2 == 0 ? size : copysign(size, x);
}

template <class T> T positive_power(T x, T y) {
  bool is_undefined = x < 0 || __builtin_isnan(x) || __builtin_isnan(y) ||
                      (y == 0 && (x == 0 || __builtin_isinf(x))) || (x == 1 && __builtin_isinf(y));
  return is_undefined ? not_a_number<T> : pow(fabs(x), y);
}

template <class E, class T> T fraction(T x, E *whole) {
  *whole = E(floor(x));
  if (x == 0 || !__builtin_isfinite(x))
    return __builtin_isnan(x) ? x : copysign(T(0), x);
  return fmin(x - floor(x), T(next_after<E>(T(1), T(0))));
}

} // namespace scalar

/// The device's own instructions, for floats.
namespace native {
#define VKK_NATIVE(name) float name(float) __asm__("fast_" #name "f");
// clang-format off
#define VKK_FOR_EACH_NATIVE_FUNCTION(APPLY)                                                        \
  APPLY(cos) APPLY(exp) APPLY(exp2) APPLY(exp10) APPLY(log) APPLY(log2) APPLY(log10) APPLY(sin)    \
  APPLY(sqrt) APPLY(tan)
// clang-format on
VKK_FOR_EACH_NATIVE_FUNCTION(VKK_NATIVE)
#undef VKK_NATIVE
float rsqrt(float) __asm__("fast_reciprocal_rootf");
float power(float, float) __asm__("fast_powf");
float quotient(float, float) __asm__("rough_quotientf");
} // namespace native

namespace library {

#define VKK_AS_IN_C(name) VKK_LANEWISE(name, (auto... x), scalar::name(x...))
VKK_FOR_EACH_C_FUNCTION(VKK_AS_IN_C)
VKK_AS_IN_C(rsqrt)
#undef VKK_AS_IN_C
#undef VKK_FOR_EACH_C_FUNCTION

#define VKK_LOOSE(name)                                                                            \
  VKK_LANEWISE(native_##name, (float x), native::name(x))                                          \
  VKK_LANEWISE(half_##name, (float x), scalar::name(x))
VKK_FOR_EACH_NATIVE_FUNCTION(VKK_LOOSE)
VKK_LOOSE(rsqrt)
#undef VKK_LOOSE
#undef VKK_FOR_EACH_NATIVE_FUNCTION
VKK_LANEWISE(native_divide, (float a, float b), native::quotient(a, b))
VKK_LANEWISE(native_recip, (float x), native::quotient(1, x))
VKK_LANEWISE(native_powr, (float x, float y), native::power(x, y))
VKK_LANEWISE(half_divide, (float a, float b), a / b)
VKK_LANEWISE(half_recip, (float x), 1 / x)
VKK_LANEWISE(half_powr, (float x, float y), scalar::positive_power(x, y))

VKK_LANEWISE(acospi, (auto x), scalar::acos(x) / scalar::pi<decltype(x)>)
VKK_LANEWISE(asinpi, (auto x), scalar::asin(x) / scalar::pi<decltype(x)>)
VKK_LANEWISE(atanpi, (auto x), scalar::atan(x) / scalar::pi<decltype(x)>)
VKK_LANEWISE(atan2pi, (auto y, auto x), scalar::atan2(y, x) / scalar::pi<decltype(x)>)
VKK_LANEWISE(sinpi, (auto x), vkkcc::sine_of_half_turns(x, 0))
VKK_LANEWISE(cospi, (auto x), vkkcc::sine_of_half_turns(x, 1))
VKK_LANEWISE(tanpi, (auto x), vkkcc::sine_of_half_turns(x, 0) / vkkcc::sine_of_half_turns(x, 1))
VKK_LANEWISE(sincos, (auto x, E *cosine), *cosine = E(scalar::cos(x)), scalar::sin(x))
VKK_LANEWISE(fract, (auto x, E *whole), scalar::fraction(x, whole))
VKK_LANEWISE(modf, (auto x, E *whole), *whole = E(scalar::trunc(x)),
             scalar::copysign(__builtin_isinf(x) ? 0 : x - scalar::trunc(x), x))
VKK_LANEWISE(lgamma_r, (auto x, int *sign),
             *sign = x > 0 ? 1 : vkkcc::compare(vkkcc::sine_of_half_turns(x, 0), decltype(x)(0)),
             scalar::lgamma(x))
VKK_LANEWISE(ilogb, (auto x), __builtin_isnan(x) ? __INT_MAX__ : scalar::ilogb(x))
VKK_LANEWISE(nextafter, (auto x, auto toward), scalar::next_after<E>(x, toward))
VKK_LANEWISE(mad, (auto a, auto b, auto c), a *b + c)
VKK_LANEWISE(nan, (auto), scalar::not_a_number<E>)
VKK_LANEWISE(pown, (auto x, int n), scalar::whole_power(x, n))
VKK_LANEWISE(powr, (auto x, auto y), scalar::positive_power(x, y))
VKK_LANEWISE(rootn, (auto x, int n), scalar::root(x, n))
VKK_LANEWISE(maxmag, (auto a, auto b),
             scalar::fabs(a) > scalar::fabs(b)   ? a
             : scalar::fabs(b) > scalar::fabs(a) ? b
                                                 : scalar::fmax(a, b))
VKK_LANEWISE(minmag, (auto a, auto b),
             scalar::fabs(a) < scalar::fabs(b)   ? a
             : scalar::fabs(b) < scalar::fabs(a) ? b
                                                 : scalar::fmin(a, b))

VKK_LANEWISE(degrees, (auto x), decltype(x)(180 / scalar::pi<double>) * x)
VKK_LANEWISE(radians, (auto x), decltype(x)(scalar::pi<double> / 180) * x)
VKK_LANEWISE(mix, (auto a, auto b, auto share), a + (b - a) * share)
VKK_LANEWISE(step, (auto edge, auto x), x < edge ? 0 : 1)
VKK_LANEWISE(smoothstep, (auto low, auto high, auto x),
             x = scalar::fmin(scalar::fmax((x - low) / (high - low), 0), 1), x *x * (3 - 2 * x))
VKK_LANEWISE(sign, (auto x), x > 0 ? 1 : x < 0 ? -1 : x == 0 ? x : 0)

// True is 1 in a scalar, and has all bits set in a vector.
#define VKK_RELATION(name, parameters, holds)                                                      \
  template <class R, class... Arguments> R name(Arguments... arguments) {                          \
    return each_lane<R>([] parameters { return (holds) ? (count_of<R> == 1 ? 1 : -1) : 0; },       \
                        arguments...);                                                             \
  }
VKK_RELATION(isequal, (auto a, auto b), a == b)
VKK_RELATION(isnotequal, (auto a, auto b), a != b)
VKK_RELATION(isgreater, (auto a, auto b), a > b)
VKK_RELATION(isgreaterequal, (auto a, auto b), a >= b)
VKK_RELATION(isless, (auto a, auto b), a < b)
VKK_RELATION(islessequal, (auto a, auto b), a <= b)
VKK_RELATION(islessgreater, (auto a, auto b), a<b || a> b)
VKK_RELATION(isordered, (auto a, auto b), a == a && b == b)
VKK_RELATION(isunordered, (auto a, auto b), a != a || b != b)
VKK_RELATION(isfinite, (auto x), __builtin_isfinite(x))
VKK_RELATION(isinf, (auto x), __builtin_isinf(x))
VKK_RELATION(isnan, (auto x), __builtin_isnan(x))
VKK_RELATION(isnormal, (auto x), __builtin_isnormal(x))
VKK_RELATION(signbit, (auto x), __builtin_signbit(widened(x)))
#undef VKK_RELATION

} // namespace library
} // namespace vkk::opencl
