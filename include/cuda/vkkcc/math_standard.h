// <cmath> and the arithmetic of <cstdlib> in device code.
//
// Clang overloads functions by side, so each C function gets a device twin here. These come before
// the host's headers, whose using-declarations then take them into `std`. C++'s further overloads,
// for float, integers and mixed arguments, are constexpr in libstdc++, which makes them device
// functions too; only the others are written below.
#pragma once

#include <vkkcc/qualifiers.h>

/// Declares a function of the device library, which has it as `__vkk_NAME`. The compiler links it
/// only after optimizing, so its arithmetic is neither fused with the caller's nor made fast.
#define VKKCC_LIBRARY(name) noexcept __asm__(name)

namespace vkkcc {
namespace library {
__device__ void sincosf(float, float*, float*) VKKCC_LIBRARY("sincosf");
__device__ void sincos(double, double*, double*) VKKCC_LIBRARY("sincos");
} // namespace library
} // namespace vkkcc

#define VKKCC_C(Result, name, parameters, ...)                                                     \
  static VKKCC_DEVICE Result name parameters { return __builtin_##name(__VA_ARGS__); }
#define VKKCC_C1(T, name) VKKCC_C(T, name, (T x), x)
#define VKKCC_C2(T, name) VKKCC_C(T, name, (T x, T y), x, y)

// clang-format off
#define VKKCC_C_FUNCTIONS(T, f)                                                                    \
  VKKCC_C1(T, acos##f) VKKCC_C1(T, acosh##f) VKKCC_C1(T, asin##f) VKKCC_C1(T, asinh##f)            \
  VKKCC_C1(T, atan##f) VKKCC_C1(T, atanh##f) VKKCC_C1(T, cbrt##f) VKKCC_C1(T, ceil##f)             \
  VKKCC_C1(T, cos##f) VKKCC_C1(T, cosh##f) VKKCC_C1(T, erf##f) VKKCC_C1(T, erfc##f)                \
  VKKCC_C1(T, exp##f) VKKCC_C1(T, exp10##f) VKKCC_C1(T, exp2##f) VKKCC_C1(T, expm1##f)             \
  VKKCC_C1(T, fabs##f) VKKCC_C1(T, floor##f) VKKCC_C1(T, lgamma##f) VKKCC_C1(T, log##f)            \
  VKKCC_C1(T, log10##f) VKKCC_C1(T, log1p##f) VKKCC_C1(T, log2##f) VKKCC_C1(T, logb##f)            \
  VKKCC_C1(T, nearbyint##f) VKKCC_C1(T, rint##f) VKKCC_C1(T, round##f) VKKCC_C1(T, sin##f)         \
  VKKCC_C1(T, sinh##f) VKKCC_C1(T, sqrt##f) VKKCC_C1(T, tan##f) VKKCC_C1(T, tanh##f)               \
  VKKCC_C1(T, tgamma##f) VKKCC_C1(T, trunc##f)                                                     \
  VKKCC_C2(T, atan2##f) VKKCC_C2(T, copysign##f) VKKCC_C2(T, fdim##f) VKKCC_C2(T, fmax##f)         \
  VKKCC_C2(T, fmin##f) VKKCC_C2(T, fmod##f) VKKCC_C2(T, hypot##f) VKKCC_C2(T, nextafter##f)        \
  VKKCC_C2(T, pow##f) VKKCC_C2(T, remainder##f)                                                    \
  VKKCC_C(T, fma##f, (T x, T y, T z), x, y, z)                                                     \
  VKKCC_C(T, frexp##f, (T x, int* exponent), x, exponent)                                          \
  VKKCC_C(T, ldexp##f, (T x, int exponent), x, exponent)                                           \
  VKKCC_C(T, scalbn##f, (T x, int exponent), x, exponent)                                          \
  VKKCC_C(T, scalbln##f, (T x, long exponent), x, exponent)                                        \
  VKKCC_C(T, modf##f, (T x, T* whole), x, whole)                                                   \
  VKKCC_C(T, remquo##f, (T x, T y, int* quotient), x, y, quotient)                                 \
  VKKCC_C(T, nan##f, (const char*), "")                                                            \
  VKKCC_C(int, ilogb##f, (T x), x)                                                                 \
  VKKCC_C(long, lrint##f, (T x), x) VKKCC_C(long long, llrint##f, (T x), x)                        \
  VKKCC_C(long, lround##f, (T x), x) VKKCC_C(long long, llround##f, (T x), x)                      \
  static VKKCC_DEVICE void sincos##f(T x, T* sine, T* cosine) {                                    \
    vkkcc::library::sincos##f(x, sine, cosine);                                                    \
  }
// clang-format on
VKKCC_C_FUNCTIONS(float, f)
VKKCC_C_FUNCTIONS(double, )

#undef VKKCC_C_FUNCTIONS
#undef VKKCC_C2
#undef VKKCC_C1
#undef VKKCC_C

static VKKCC_DEVICE float frexp(float x, int* exponent) { return frexpf(x, exponent); }
static VKKCC_DEVICE float modf(float x, float* whole) { return modff(x, whole); }
static VKKCC_DEVICE float remquo(float x, float y, int* quotient) {
  return remquof(x, y, quotient);
}

// The least integer is its own magnitude, as on NVIDIA's devices.
#define VKKCC_ABS(name, T)                                                                         \
  static VKKCC_DEVICE T name(T x) {                                                                \
    return x < 0 ? static_cast<T>(0 - static_cast<unsigned T>(x)) : x;                             \
  }
VKKCC_ABS(abs, int)
VKKCC_ABS(abs, long)
VKKCC_ABS(abs, long long)
VKKCC_ABS(labs, long)
VKKCC_ABS(llabs, long long)
#undef VKKCC_ABS

#include <math.h>
#include <stdlib.h>
