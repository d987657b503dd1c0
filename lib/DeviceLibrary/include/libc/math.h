// The functions are defined in the device library, and linked into the kernels that call them.
#pragma once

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

#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
// Devices have neither errno nor floating-point exceptions.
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
  T acos##suffix(T) noexcept;                                                                      \
  T acosh##suffix(T) noexcept;                                                                     \
  T asin##suffix(T) noexcept;                                                                      \
  T asinh##suffix(T) noexcept;                                                                     \
  T atan##suffix(T) noexcept;                                                                      \
  T atanh##suffix(T) noexcept;                                                                     \
  T cbrt##suffix(T) noexcept;                                                                      \
  T ceil##suffix(T) noexcept;                                                                      \
  T cos##suffix(T) noexcept;                                                                       \
  T cosh##suffix(T) noexcept;                                                                      \
  T erf##suffix(T) noexcept;                                                                       \
  T erfc##suffix(T) noexcept;                                                                      \
  T exp##suffix(T) noexcept;                                                                       \
  T exp10##suffix(T) noexcept;                                                                     \
  T exp2##suffix(T) noexcept;                                                                      \
  T expm1##suffix(T) noexcept;                                                                     \
  T fabs##suffix(T) noexcept;                                                                      \
  T floor##suffix(T) noexcept;                                                                     \
  T lgamma##suffix(T) noexcept;                                                                    \
  T log##suffix(T) noexcept;                                                                       \
  T log10##suffix(T) noexcept;                                                                     \
  T log1p##suffix(T) noexcept;                                                                     \
  T log2##suffix(T) noexcept;                                                                      \
  T logb##suffix(T) noexcept;                                                                      \
  T nearbyint##suffix(T) noexcept;                                                                 \
  T rint##suffix(T) noexcept;                                                                      \
  T round##suffix(T) noexcept;                                                                     \
  T sin##suffix(T) noexcept;                                                                       \
  T sinh##suffix(T) noexcept;                                                                      \
  T sqrt##suffix(T) noexcept;                                                                      \
  T tan##suffix(T) noexcept;                                                                       \
  T tanh##suffix(T) noexcept;                                                                      \
  T tgamma##suffix(T) noexcept;                                                                    \
  T trunc##suffix(T) noexcept;                                                                     \
  T atan2##suffix(T, T) noexcept;                                                                  \
  T copysign##suffix(T, T) noexcept;                                                               \
  T fdim##suffix(T, T) noexcept;                                                                   \
  T fmax##suffix(T, T) noexcept;                                                                   \
  T fmin##suffix(T, T) noexcept;                                                                   \
  T fmod##suffix(T, T) noexcept;                                                                   \
  T hypot##suffix(T, T) noexcept;                                                                  \
  T nextafter##suffix(T, T) noexcept;                                                              \
  T pow##suffix(T, T) noexcept;                                                                    \
  T remainder##suffix(T, T) noexcept;                                                              \
  T fma##suffix(T, T, T) noexcept;                                                                 \
  T frexp##suffix(T, int *) noexcept;                                                              \
  T ldexp##suffix(T, int) noexcept;                                                                \
  T modf##suffix(T, T *) noexcept;                                                                 \
  T nan##suffix(const char *) noexcept;                                                            \
  T nexttoward##suffix(T, long double) noexcept;                                                   \
  T remquo##suffix(T, T, int *) noexcept;                                                          \
  T scalbln##suffix(T, long) noexcept;                                                             \
  T scalbn##suffix(T, int) noexcept;                                                               \
  int ilogb##suffix(T) noexcept;                                                                   \
  long lrint##suffix(T) noexcept;                                                                  \
  long lround##suffix(T) noexcept;                                                                 \
  long long llrint##suffix(T) noexcept;                                                            \
  long long llround##suffix(T) noexcept;                                                           \
  void sincos##suffix(T, T *, T *) noexcept;

extern "C" {
__VKK_DECLARE_MATH(float, f)
__VKK_DECLARE_MATH(double, )
__VKK_DECLARE_MATH(long double, l)
}

#undef __VKK_DECLARE_MATH
