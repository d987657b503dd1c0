// The functions under test. One with two results appears once for each, and integers travel as T.
#pragma once

#include <cmath>

// clang-format off
#define UNARY_FUNCTIONS(X)                                                                         \
  X(sqrt) X(cbrt) X(exp) X(exp2) X(expm1) X(log) X(log2) X(log10) X(log1p)                         \
  X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh)  \
  X(erf) X(erfc) X(tgamma) X(lgamma) X(round) X(rint) X(nearbyint) X(logb)
#define BINARY_FUNCTIONS(X)                                                                        \
  X(pow) X(hypot) X(atan2) X(fmod) X(remainder) X(nextafter) X(fmin) X(fmax) X(fdim)
#define INTEGER_FUNCTIONS(X) X(lround) X(llround) X(lrint) X(llrint)
#define OTHER_FUNCTIONS(X)                                                                         \
  X(add) X(multiply) X(divide) X(fma) X(exp10) X(sincos_sine) X(sincos_cosine)                     \
  X(remquo) X(remquo_quotient) X(frexp) X(frexp_exponent) X(modf) X(modf_whole)                    \
  X(ldexp) X(scalbn) X(scalbln) X(ilogb) X(nexttoward) X(nan)                                      \
  X(floor) X(ceil) X(trunc) X(fabs) X(copysign) X(classify)
#define ALL_FUNCTIONS(X) UNARY_FUNCTIONS(X) BINARY_FUNCTIONS(X) INTEGER_FUNCTIONS(X) OTHER_FUNCTIONS(X)
// clang-format on

#define ENUMERATOR(name) name,
enum class Function { ALL_FUNCTIONS(ENUMERATOR) };
#undef ENUMERATOR

/// One row of an input file.
template <class T> struct Call {
  T function, x, y, z;
};

/// Every classification of x, as the digits of a number.
template <class T> int classify(T x) {
  int category = std::fpclassify(x);
  return int(std::isnan(x)) + 2 * int(std::isinf(x)) + 4 * int(std::isfinite(x)) +
         8 * int(std::isnormal(x)) + 16 * int(std::signbit(x)) + 32 * int(category == FP_ZERO) +
         64 * int(category == FP_SUBNORMAL);
}
