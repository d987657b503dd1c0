// The intrinsics on floats and doubles: fast functions, rounding modes and conversions.
#pragma once

#include <vkkcc/math_extra.h>

namespace vkkcc {

namespace library {
#define VKKCC_FAST(name) __device__ float fast_##name(float) VKKCC_LIBRARY("fast_" #name "f");
VKKCC_FAST(exp)
VKKCC_FAST(exp10)
VKKCC_FAST(log)
VKKCC_FAST(log2)
VKKCC_FAST(log10)
VKKCC_FAST(sin)
VKKCC_FAST(cos)
VKKCC_FAST(tan)
VKKCC_FAST(tanh)
#undef VKKCC_FAST
__device__ float fast_pow(float, float) VKKCC_LIBRARY("fast_powf");
__device__ float rough_quotient(float, float) VKKCC_LIBRARY("rough_quotientf");
__device__ float unfused_sum(float, float) VKKCC_LIBRARY("unfused_sumf");
__device__ double unfused_sum(double, double) VKKCC_LIBRARY("unfused_sum");
__device__ float unfused_product(float, float) VKKCC_LIBRARY("unfused_productf");
__device__ double unfused_product(double, double) VKKCC_LIBRARY("unfused_product");
} // namespace library

/// What `sum`, the rounded a + b, has lost.
template <class T> VKKCC_DEVICE T lost_from_sum(T a, T b, T sum) {
  using library::unfused_sum;
  T from_b = unfused_sum(sum, -a);
  return unfused_sum(unfused_sum(a, -unfused_sum(sum, -from_b)), unfused_sum(b, -from_b));
}

/// `lost` has the sign of the exact result less the nearest, unless that overflowed.
template <class T> VKKCC_DEVICE T finish(rounding mode, T nearest, T lost, bool is_exactly_finite) {
  if (std::isinf(nearest))
    lost = is_exactly_finite ? -nearest : 0;
  return vkkcc::redirect(mode, nearest, vkkcc::compare(lost, T(0)));
}

template <class T> VKKCC_DEVICE T rounded_sum(rounding mode, T a, T b) {
  T sum = library::unfused_sum(a, b);
  if (mode == rounding::down && sum == 0)
    return -library::unfused_sum(-a, -b);
  return vkkcc::finish(mode, sum, vkkcc::lost_from_sum(a, b, sum),
                       std::isfinite(a) && std::isfinite(b));
}

template <class T> VKKCC_DEVICE T rounded_product(rounding mode, T a, T b) {
  T product = library::unfused_product(a, b);
  return vkkcc::finish(mode, product, std::fma(a, b, -product),
                       std::isfinite(a) && std::isfinite(b));
}

template <class T> VKKCC_DEVICE T rounded_quotient(rounding mode, T a, T b) {
  T quotient = a / b;
  T left = std::fma(-quotient, b, a);
  return vkkcc::finish(mode, quotient, b < 0 ? -left : left, std::isfinite(a) && b != 0);
}

template <class T> VKKCC_DEVICE T rounded_root(rounding mode, T x) {
  T root = std::sqrt(x);
  return vkkcc::finish(mode, root, std::fma(-root, root, x), false);
}

/// The error of a fused multiply-add, after Boldo and Muller.
template <class T> VKKCC_DEVICE T rounded_fma(rounding mode, T a, T b, T c) {
  using library::unfused_sum;
  T nearest = std::fma(a, b, c);
  if (mode == rounding::down && nearest == 0 && std::fma(-a, b, -c) == 0 &&
      (a == 0 || b == 0 || c != 0))
    return -std::fma(-a, b, -c);
  T high = library::unfused_product(a, b), low = std::fma(a, b, -high);
  T small = unfused_sum(c, low), large = unfused_sum(high, small);
  T lost = unfused_sum(unfused_sum(large, -nearest), vkkcc::lost_from_sum(high, small, large));
  return vkkcc::finish(mode, nearest, unfused_sum(lost, vkkcc::lost_from_sum(c, low, small)),
                       std::isfinite(a) && std::isfinite(b) && std::isfinite(c));
}

} // namespace vkkcc

// glibc declares these names for the host, so they are static.
#define VKKCC_FAST(name)                                                                           \
  static VKKCC_DEVICE float __##name##f(float x) { return vkkcc::library::fast_##name(x); }
VKKCC_FAST(exp)
VKKCC_FAST(exp10)
VKKCC_FAST(log)
VKKCC_FAST(log2)
VKKCC_FAST(log10)
VKKCC_FAST(sin)
VKKCC_FAST(cos)
VKKCC_FAST(tan)
VKKCC_FAST(tanh)
#undef VKKCC_FAST
static VKKCC_DEVICE float __powf(float x, float y) { return vkkcc::library::fast_pow(x, y); }
static VKKCC_DEVICE void __sincosf(float x, float* sine, float* cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}
VKKCC_DEVICE float __fdividef(float x, float y) { return vkkcc::library::rough_quotient(x, y); }
VKKCC_DEVICE float fdividef(float x, float y) { return x / y; }
VKKCC_DEVICE float __saturatef(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }

/// A step of Newton's method in twice the precision makes it correctly rounded.
VKKCC_DEVICE float __frsqrt_rn(float x) {
  float guess = rsqrtf(x);
  if (!(guess > 0 && guess < __builtin_inff()))
    return guess;
  float root = vkkcc::library::unfused_product(x, guess);
  float shortfall = fmaf(-fmaf(x, guess, -root), guess, fmaf(-root, guess, 1.0f));
  return fmaf(guess * 0.5f, shortfall, guess);
}

#define VKKCC_ARITHMETIC(suffix, mode, T, letter, fma)                                             \
  VKKCC_DEVICE T __##letter##add##suffix(T a, T b) { return vkkcc::rounded_sum(mode, a, b); }      \
  VKKCC_DEVICE T __##letter##sub##suffix(T a, T b) { return vkkcc::rounded_sum(mode, a, -b); }     \
  VKKCC_DEVICE T __##letter##mul##suffix(T a, T b) { return vkkcc::rounded_product(mode, a, b); }  \
  VKKCC_DEVICE T __##letter##div##suffix(T a, T b) { return vkkcc::rounded_quotient(mode, a, b); } \
  VKKCC_DEVICE T __##letter##rcp##suffix(T x) { return vkkcc::rounded_quotient(mode, T(1), x); }   \
  VKKCC_DEVICE T __##letter##sqrt##suffix(T x) { return vkkcc::rounded_root(mode, x); }            \
  VKKCC_DEVICE T __##fma##suffix(T a, T b, T c) { return vkkcc::rounded_fma(mode, a, b, c); }
VKKCC_FOR_EACH_ROUNDING(VKKCC_ARITHMETIC, float, f, fmaf)
VKKCC_FOR_EACH_ROUNDING(VKKCC_ARITHMETIC, double, d, fma)
#undef VKKCC_ARITHMETIC

#define VKKCC_CONVERSIONS(suffix, mode, I, name)                                                   \
  VKKCC_DEVICE I __float2##name##suffix(float x) { return vkkcc::to_integer<I>(mode, x); }         \
  VKKCC_DEVICE I __double2##name##suffix(double x) { return vkkcc::to_integer<I>(mode, x); }       \
  VKKCC_DEVICE float __##name##2float##suffix(I x) { return vkkcc::to_real<float>(mode, x); }      \
  VKKCC_DEVICE double __##name##2double##suffix(I x) { return vkkcc::to_real<double>(mode, x); }
VKKCC_FOR_EACH_ROUNDING(VKKCC_CONVERSIONS, int, int)
VKKCC_FOR_EACH_ROUNDING(VKKCC_CONVERSIONS, unsigned, uint)
VKKCC_FOR_EACH_ROUNDING(VKKCC_CONVERSIONS, long long, ll)
VKKCC_FOR_EACH_ROUNDING(VKKCC_CONVERSIONS, unsigned long long, ull)
#undef VKKCC_CONVERSIONS

#define VKKCC_NARROWING(suffix, mode, name)                                                        \
  VKKCC_DEVICE float name##suffix(double x) { return vkkcc::to_real<float>(mode, x); }
VKKCC_FOR_EACH_ROUNDING(VKKCC_NARROWING, __double2float)
#undef VKKCC_NARROWING

#define VKKCC_REINTERPRET(A, a, B, b)                                                              \
  VKKCC_DEVICE B __##a##_as_##b(A x) { return vkkcc::bit_cast<B>(x); }                             \
  VKKCC_DEVICE A __##b##_as_##a(B x) { return vkkcc::bit_cast<A>(x); }
VKKCC_REINTERPRET(float, float, int, int)
VKKCC_REINTERPRET(float, float, unsigned, uint)
VKKCC_REINTERPRET(double, double, long long, longlong)
#undef VKKCC_REINTERPRET

VKKCC_DEVICE int __double2hiint(double x) { return int(__double_as_longlong(x) >> 32); }
VKKCC_DEVICE int __double2loint(double x) { return int(__double_as_longlong(x)); }
VKKCC_DEVICE double __hiloint2double(int high, int low) {
  return vkkcc::bit_cast<double>(static_cast<unsigned long>(high) << 32 | unsigned(low));
}
