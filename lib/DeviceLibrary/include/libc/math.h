// The functions are defined in the device library, and linked into the kernels that call them.
#pragma once

#include <bits/linkage.h>

typedef float float_t;
typedef double double_t;

#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#define HUGE_VALL __builtin_huge_vall()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define FP_ILOGB0 (-2147483647 - 1)
#define FP_ILOGBNAN (-2147483647 - 1)

// Clang's own builtin compares with zero, which a subnormal equals on a device that flushes them.
// libc++ calls this with a plain variable.
#define __builtin_fpclassify(nan, infinite, normal, subnormal, zero, x)                            \
  (__builtin_isnan(x)         ? (nan)                                                              \
   : __builtin_isinf(x)       ? (infinite)                                                         \
   : __builtin_isnormal(x)    ? (normal)                                                           \
   : __builtin_issubnormal(x) ? (subnormal)                                                        \
                              : (zero))

#ifndef __cplusplus
#define fpclassify(x)                                                                              \
  __extension__({                                                                                  \
    __typeof__(x) __value = (x);                                                                   \
    __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, __value);          \
  })
#define isfinite __builtin_isfinite
#define isinf __builtin_isinf
#define isnan __builtin_isnan
#define isnormal __builtin_isnormal
#define signbit __builtin_signbit
#endif

#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
// No function sets errno, and devices have no floating-point exceptions.
#define math_errhandling 0

#define M_E 2.71828182845904523536
#define M_LOG2E 1.44269504088896340736
#define M_LOG10E 0.434294481903251827651
#define M_LN2 0.693147180559945309417
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.785398163397448309616
#define M_1_PI 0.318309886183790671538
#define M_2_PI 0.636619772367581343076
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.707106781186547524401

#define __VKK_DECLARE_MATH(T, suffix)                                                              \
  T acos##suffix(T) __VKK_NOTHROW;                                                                 \
  T acosh##suffix(T) __VKK_NOTHROW;                                                                \
  T asin##suffix(T) __VKK_NOTHROW;                                                                 \
  T asinh##suffix(T) __VKK_NOTHROW;                                                                \
  T atan##suffix(T) __VKK_NOTHROW;                                                                 \
  T atanh##suffix(T) __VKK_NOTHROW;                                                                \
  T cbrt##suffix(T) __VKK_NOTHROW;                                                                 \
  T ceil##suffix(T) __VKK_NOTHROW;                                                                 \
  T cos##suffix(T) __VKK_NOTHROW;                                                                  \
  T cosh##suffix(T) __VKK_NOTHROW;                                                                 \
  T erf##suffix(T) __VKK_NOTHROW;                                                                  \
  T erfc##suffix(T) __VKK_NOTHROW;                                                                 \
  T exp##suffix(T) __VKK_NOTHROW;                                                                  \
  T exp10##suffix(T) __VKK_NOTHROW;                                                                \
  T exp2##suffix(T) __VKK_NOTHROW;                                                                 \
  T expm1##suffix(T) __VKK_NOTHROW;                                                                \
  T fabs##suffix(T) __VKK_NOTHROW;                                                                 \
  T floor##suffix(T) __VKK_NOTHROW;                                                                \
  T lgamma##suffix(T) __VKK_NOTHROW;                                                               \
  T lgamma##suffix##_r(T, int *) __VKK_NOTHROW;                                                    \
  T log##suffix(T) __VKK_NOTHROW;                                                                  \
  T log10##suffix(T) __VKK_NOTHROW;                                                                \
  T log1p##suffix(T) __VKK_NOTHROW;                                                                \
  T log2##suffix(T) __VKK_NOTHROW;                                                                 \
  T logb##suffix(T) __VKK_NOTHROW;                                                                 \
  T nearbyint##suffix(T) __VKK_NOTHROW;                                                            \
  T rint##suffix(T) __VKK_NOTHROW;                                                                 \
  T round##suffix(T) __VKK_NOTHROW;                                                                \
  T sin##suffix(T) __VKK_NOTHROW;                                                                  \
  T sinh##suffix(T) __VKK_NOTHROW;                                                                 \
  T sqrt##suffix(T) __VKK_NOTHROW;                                                                 \
  T tan##suffix(T) __VKK_NOTHROW;                                                                  \
  T tanh##suffix(T) __VKK_NOTHROW;                                                                 \
  T tgamma##suffix(T) __VKK_NOTHROW;                                                               \
  T trunc##suffix(T) __VKK_NOTHROW;                                                                \
  T atan2##suffix(T, T) __VKK_NOTHROW;                                                             \
  T copysign##suffix(T, T) __VKK_NOTHROW;                                                          \
  T fdim##suffix(T, T) __VKK_NOTHROW;                                                              \
  T fmax##suffix(T, T) __VKK_NOTHROW;                                                              \
  T fmin##suffix(T, T) __VKK_NOTHROW;                                                              \
  T fmod##suffix(T, T) __VKK_NOTHROW;                                                              \
  T hypot##suffix(T, T) __VKK_NOTHROW;                                                             \
  T nextafter##suffix(T, T) __VKK_NOTHROW;                                                         \
  T pow##suffix(T, T) __VKK_NOTHROW;                                                               \
  T remainder##suffix(T, T) __VKK_NOTHROW;                                                         \
  T fma##suffix(T, T, T) __VKK_NOTHROW;                                                            \
  T frexp##suffix(T, int *) __VKK_NOTHROW;                                                         \
  T ldexp##suffix(T, int) __VKK_NOTHROW;                                                           \
  T modf##suffix(T, T *) __VKK_NOTHROW;                                                            \
  T nan##suffix(const char *) __VKK_NOTHROW;                                                       \
  T nexttoward##suffix(T, long double) __VKK_NOTHROW;                                              \
  T remquo##suffix(T, T, int *) __VKK_NOTHROW;                                                     \
  T scalbln##suffix(T, long) __VKK_NOTHROW;                                                        \
  T scalbn##suffix(T, int) __VKK_NOTHROW;                                                          \
  int ilogb##suffix(T) __VKK_NOTHROW;                                                              \
  long lrint##suffix(T) __VKK_NOTHROW;                                                             \
  long lround##suffix(T) __VKK_NOTHROW;                                                            \
  long long llrint##suffix(T) __VKK_NOTHROW;                                                       \
  long long llround##suffix(T) __VKK_NOTHROW;                                                      \
  void sincos##suffix(T, T *, T *) __VKK_NOTHROW;

__VKK_BEGIN_C
__VKK_DECLARE_MATH(float, f)
__VKK_DECLARE_MATH(double, )
__VKK_DECLARE_MATH(long double, l)
__VKK_END_C

#undef __VKK_DECLARE_MATH
