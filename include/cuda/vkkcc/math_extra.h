// The math functions that CUDA adds to C's, on both sides. Each is a template, so that a function
// of the same name in the host's C library or in the program does not clash with it.
#pragma once

#include <vkkcc/math_standard.h>
#include <vkkcc/math_turns.h>

namespace vkkcc {

namespace library {
__device__ float reciprocal_root(float) VKKCC_LIBRARY("reciprocal_rootf");
__device__ double reciprocal_root(double) VKKCC_LIBRARY("reciprocal_root");
} // namespace library

template <class T> VKKCC_SHARED T reciprocal_root(T x) {
#ifdef VKKCC_ON_DEVICE
  return library::reciprocal_root(x);
#else
  return 1 / std::sqrt(x);
#endif
}

constexpr double root_of_pi = 1.77245385090551602730, root_of_half = 0.70710678118654752440;

/// exp(x * x) * erfc(x).
template <class T> VKKCC_SHARED T scaled_erfc(T x) {
  if (x >= 5) {
    T fraction = x;
    for (int k = sizeof(T) == 4 ? 8 : 24; k > 0; --k)
      fraction = x + T(k) / 2 / fraction;
    return T(1 / root_of_pi) / fraction;
  }
  T square = x * x;
  T growth = std::exp(square);
  return std::isinf(growth) ? growth : growth * (1 + std::fma(x, x, -square)) * std::erfc(x);
}

/// The x >= 0 whose erf is `area` and whose erfc is `tail`, from whichever of them is more exact.
template <class T> VKKCC_SHARED T invert_erf(T area, T tail) {
  if (!(tail > 0))
    return tail == 0 ? T(__builtin_inff()) : T(__builtin_nanf(""));
  constexpr int steps = sizeof(T) == 4 ? 3 : 5;
  if (tail > T(0.5)) {
    T x = area * T(root_of_pi / 2);
    for (int step = 0; step < steps; ++step)
      x -= (std::erf(x) - area) * T(root_of_pi / 2) * std::exp(x * x);
    return x;
  }
  // Newton's method on the logarithm, which is nearly a parabola and cannot underflow.
  T logarithm = std::log(tail);
  T x = std::sqrt(-logarithm - std::log(T(root_of_pi) * std::sqrt(T(0.4) - logarithm) * T(0.85)));
  for (int step = 0; step < steps; ++step) {
    T scaled = vkkcc::scaled_erfc(x);
    x += (std::log(scaled) - std::fma(x, x, logarithm)) * scaled * T(root_of_pi / 2);
  }
  return x;
}

template <class T> VKKCC_SHARED T inverse_erfc(T y) {
  return y > 1 ? -vkkcc::invert_erf(y - 1, 2 - y) : vkkcc::invert_erf(1 - y, y);
}

/// The rounding of x / sqrt(2) would grow by x * x in the tail, so it is made good.
template <class T> VKKCC_SHARED T normal_distribution(T x) {
  constexpr T high = T(root_of_half);
  constexpr T low = sizeof(T) == 4 ? T(root_of_half - high) : T(-4.8336466567264565e-17);
  T z = -x * high;
  T value = std::erfc(z) / 2;
  return z > 1 && value > 0 ? value - value * 2 * z * (std::fma(-x, high, -z) - x * low) : value;
}

template <class T> VKKCC_SHARED T length(int count, const T* parts) {
  T total = 0;
  for (int i = 0; i < count; ++i)
    total = std::hypot(total, parts[i]);
  return total;
}

} // namespace vkkcc

#define VKKCC_EXTRA(Result, name, parameters, ...)                                                 \
  template <int = 0> VKKCC_SHARED Result name parameters { return __VA_ARGS__; }
#define VKKCC_OVERLOADED(T, f)                                                                     \
  VKKCC_EXTRA(T, rsqrt##f, (T x), vkkcc::reciprocal_root(x))                                       \
  VKKCC_EXTRA(T, rcbrt##f, (T x), 1 / std::cbrt(x))                                                \
  VKKCC_EXTRA(T, sinpi##f, (T x), vkkcc::sine_of_half_turns(x, 0))                                 \
  VKKCC_EXTRA(T, cospi##f, (T x), vkkcc::sine_of_half_turns(x, 1))                                 \
  VKKCC_EXTRA(void, sincospi##f, (T x, T * sine, T * cosine), *sine = sinpi##f(x),                 \
              *cosine = cospi##f(x), void())                                                       \
  VKKCC_EXTRA(T, erfinv##f, (T x),                                                                 \
              std::copysign(vkkcc::invert_erf(std::fabs(x), 1 - std::fabs(x)), x))                 \
  VKKCC_EXTRA(T, erfcinv##f, (T x), vkkcc::inverse_erfc(x))                                        \
  VKKCC_EXTRA(T, erfcx##f, (T x), vkkcc::scaled_erfc(x))                                           \
  VKKCC_EXTRA(T, normcdf##f, (T x), vkkcc::normal_distribution(x))                                 \
  VKKCC_EXTRA(T, normcdfinv##f, (T x), T(-2 * vkkcc::root_of_half) * vkkcc::inverse_erfc(2 * x))
#define VKKCC_LENGTHS(T, f)                                                                        \
  VKKCC_EXTRA(T, rhypot##f, (T x, T y), 1 / std::hypot(x, y))                                      \
  VKKCC_EXTRA(T, norm3d##f, (T x, T y, T z), std::hypot(std::hypot(x, y), z))                      \
  VKKCC_EXTRA(T, norm4d##f, (T x, T y, T z, T w), std::hypot(std::hypot(x, y), std::hypot(z, w)))  \
  VKKCC_EXTRA(T, rnorm3d##f, (T x, T y, T z), 1 / norm3d##f(x, y, z))                              \
  VKKCC_EXTRA(T, rnorm4d##f, (T x, T y, T z, T w), 1 / norm4d##f(x, y, z, w))                      \
  VKKCC_EXTRA(T, norm##f, (int count, const T* parts), vkkcc::length(count, parts))                \
  VKKCC_EXTRA(T, rnorm##f, (int count, const T* parts), 1 / vkkcc::length(count, parts))
VKKCC_OVERLOADED(float, f)
VKKCC_OVERLOADED(float, )
VKKCC_OVERLOADED(double, )
VKKCC_LENGTHS(float, f)
VKKCC_LENGTHS(double, )
#undef VKKCC_LENGTHS
#undef VKKCC_OVERLOADED
#undef VKKCC_EXTRA

static VKKCC_DEVICE float exp10(float x) { return exp10f(x); }
static VKKCC_DEVICE void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
