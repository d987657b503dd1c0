// What `__half` and `__nv_bfloat16` share. Arithmetic is in floats, which have so many more digits
// that the second rounding changes no sum, product, quotient or root.
#pragma once

#include <cuda_runtime.h>
#include <math.h>
#include <type_traits>
#include <vkkcc/rounding.h>

namespace vkkcc {

template <class T>
using if_number =
    typename std::enable_if<std::is_arithmetic<T>::value || std::is_enum<T>::value>::type;

template <class T> VKKCC_SHARED float before_narrowing(T x) { return vkkcc::to_odd_float(+x); }
VKKCC_SHARED float before_narrowing(float x) { return x; }
inline float before_narrowing(long double x) { return to_odd_float(double(x)); }

/// Format has `encode`, to nearest, and `decode`.
template <class Format> VKKCC_SHARED unsigned short narrow(rounding mode, float x) {
  unsigned short nearest = Format::encode(x);
  return redirect_bits(mode, nearest, compare(x, Format::decode(nearest)));
}

/// a * b + c, for operands whose product a float holds exactly.
VKKCC_SHARED float odd_fma(float a, float b, float c) {
  float sum = __builtin_fmaf(a, b, c), product = a * b;
  float from_c = sum - product;
  int excess = compare((product - (sum - from_c)) + (c - from_c), 0.0f);
  unsigned bits = redirect_bits(rounding::zero, bit_cast<unsigned>(sum), excess);
  return bit_cast<float>(bits | unsigned(excess != 0));
}

VKKCC_SHARED float saturated(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }

} // namespace vkkcc

#define VKKCC_NARROW_TYPES(T, Pair, Format)                                                        \
  struct __align__(2) T##_raw {                                                                    \
    unsigned short x;                                                                              \
  };                                                                                               \
  struct __align__(4) Pair##_raw {                                                                 \
    unsigned short x, y;                                                                           \
  };                                                                                               \
  struct __align__(2) T {                                                                          \
    unsigned short __x;                                                                            \
    T() = default;                                                                                 \
    VKKCC_SHARED constexpr T(const T##_raw& raw) : __x(raw.x) {}                                   \
    template <class Number, class = vkkcc::if_number<Number>>                                      \
    VKKCC_SHARED T(Number value) : __x(Format::encode(vkkcc::before_narrowing(value))) {}          \
    template <class Other, class = decltype(Other::__x), class = void>                             \
    VKKCC_SHARED explicit T(Other value) : T(float(value)) {}                                      \
    VKKCC_SHARED operator float() const { return Format::decode(__x); }                            \
    VKKCC_SHARED operator T##_raw() const { return {__x}; }                                        \
  };                                                                                               \
  struct __align__(4) Pair {                                                                       \
    T x, y;                                                                                        \
    Pair() = default;                                                                              \
    VKKCC_SHARED constexpr Pair(const T& low, const T& high) : x(low), y(high) {}                  \
    VKKCC_SHARED constexpr Pair(const Pair##_raw& raw) : x(T##_raw{raw.x}), y(T##_raw{raw.y}) {}   \
    VKKCC_SHARED operator Pair##_raw() const { return {x.__x, y.__x}; }                            \
  };

// Conversions. `name` is how functions spell the type: half or bfloat16.

#define VKKCC_NARROW_INTEGER(suffix, mode, T, name, I, integer)                                    \
  VKKCC_SHARED I __##name##2##integer##suffix(T x) {                                               \
    return vkkcc::to_integer<I>(mode, float(x));                                                   \
  }                                                                                                \
  VKKCC_SHARED T __##integer##2##name##suffix(I x) {                                               \
    return __float2##name##suffix(vkkcc::before_narrowing(x));                                     \
  }
#define VKKCC_NARROW_ROUNDED(suffix, mode, T, name, Format)                                        \
  VKKCC_SHARED T __float2##name##suffix(float x) {                                                 \
    return T##_raw{vkkcc::narrow<Format>(mode, x)};                                                \
  }                                                                                                \
  VKKCC_NARROW_INTEGER(suffix, mode, T, name, short, short)                                        \
  VKKCC_NARROW_INTEGER(suffix, mode, T, name, unsigned short, ushort)                              \
  VKKCC_NARROW_INTEGER(suffix, mode, T, name, int, int)                                            \
  VKKCC_NARROW_INTEGER(suffix, mode, T, name, unsigned, uint)                                      \
  VKKCC_NARROW_INTEGER(suffix, mode, T, name, long long, ll)                                       \
  VKKCC_NARROW_INTEGER(suffix, mode, T, name, unsigned long long, ull)

#define VKKCC_NARROW_CONVERSIONS(T, Pair, name, Format)                                            \
  VKKCC_FOR_EACH_ROUNDING(VKKCC_NARROW_ROUNDED, T, name, Format)                                   \
  VKKCC_SHARED T __float2##name(float x) { return x; }                                             \
  VKKCC_SHARED T __double2##name(double x) { return x; }                                           \
  VKKCC_SHARED float __##name##2float(T x) { return x; }                                           \
  VKKCC_SHARED short __##name##_as_short(T x) { return short(x.__x); }                             \
  VKKCC_SHARED unsigned short __##name##_as_ushort(T x) { return x.__x; }                          \
  VKKCC_SHARED T __ushort_as_##name(unsigned short bits) { return T##_raw{bits}; }                 \
  VKKCC_SHARED T __short_as_##name(short bits) { return __ushort_as_##name(bits); }                \
  VKKCC_SHARED Pair make_##name##2(T low, T high) { return {low, high}; }                          \
  VKKCC_SHARED Pair __halves2##name##2(T low, T high) { return {low, high}; }                      \
  VKKCC_SHARED Pair __##name##2##name##2(T x) { return {x, x}; }                                   \
  VKKCC_SHARED Pair __float2##name##2_rn(float x) { return {x, x}; }                               \
  VKKCC_SHARED Pair __floats2##name##2_rn(float low, float high) { return {low, high}; }           \
  VKKCC_SHARED Pair __float22##name##2_rn(float2 v) { return {v.x, v.y}; }                         \
  VKKCC_SHARED float2 __##name##22float2(Pair v) { return {v.x, v.y}; }                            \
  VKKCC_SHARED float __low2float(Pair v) { return v.x; }                                           \
  VKKCC_SHARED float __high2float(Pair v) { return v.y; }                                          \
  VKKCC_SHARED T __low2##name(Pair v) { return v.x; }                                              \
  VKKCC_SHARED T __high2##name(Pair v) { return v.y; }                                             \
  VKKCC_SHARED Pair __low2##name##2(Pair v) { return {v.x, v.x}; }                                 \
  VKKCC_SHARED Pair __high2##name##2(Pair v) { return {v.y, v.y}; }                                \
  VKKCC_SHARED Pair __lows2##name##2(Pair a, Pair b) { return {a.x, b.x}; }                        \
  VKKCC_SHARED Pair __highs2##name##2(Pair a, Pair b) { return {a.y, b.y}; }                       \
  VKKCC_SHARED Pair __lowhigh2highlow(Pair v) { return {v.y, v.x}; }

// Arithmetic. Each function is made for one value, and under a second name for a pair.

#define VKKCC_NARROW_UNARY(T, Pair, one, two, value)                                               \
  VKKCC_SHARED T one(T operand) {                                                                  \
    float a = operand;                                                                             \
    return value;                                                                                  \
  }                                                                                                \
  VKKCC_SHARED Pair two(Pair v) { return {one(v.x), one(v.y)}; }
#define VKKCC_NARROW_BINARY(T, Pair, stem, suffix, value)                                          \
  VKKCC_SHARED T __h##stem##suffix(T first, T second) {                                            \
    float a = first, b = second;                                                                   \
    return value;                                                                                  \
  }                                                                                                \
  VKKCC_SHARED Pair __h##stem##2##suffix(Pair v, Pair w) {                                         \
    return {__h##stem##suffix(v.x, w.x), __h##stem##suffix(v.y, w.y)};                             \
  }
#define VKKCC_NARROW_OPERATION(T, Pair, stem, value)                                               \
  VKKCC_NARROW_BINARY(T, Pair, stem, , value)                                                      \
  VKKCC_NARROW_BINARY(T, Pair, stem, _rn, value)                                                   \
  VKKCC_NARROW_BINARY(T, Pair, stem, _sat, vkkcc::saturated(value))
#define VKKCC_NARROW_FMA(T, Pair, suffix, value)                                                   \
  VKKCC_SHARED T __hfma##suffix(T a, T b, T c) {                                                   \
    float sum = vkkcc::odd_fma(a, b, c);                                                           \
    return value;                                                                                  \
  }                                                                                                \
  VKKCC_SHARED Pair __hfma2##suffix(Pair a, Pair b, Pair c) {                                      \
    return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)};                         \
  }
#define VKKCC_NARROW_TEST(T, Pair, stem, holds)                                                    \
  VKKCC_SHARED bool __h##stem(T first, T second) {                                                 \
    float a = first, b = second;                                                                   \
    return holds;                                                                                  \
  }                                                                                                \
  VKKCC_SHARED Pair __h##stem##2(Pair v, Pair w) {                                                 \
    return {float(__h##stem(v.x, w.x)), float(__h##stem(v.y, w.y))};                               \
  }                                                                                                \
  VKKCC_SHARED unsigned __h##stem##2_mask(Pair v, Pair w) {                                        \
    return (__h##stem(v.x, w.x) ? 0xffffu : 0) | (__h##stem(v.y, w.y) ? 0xffff0000u : 0);          \
  }                                                                                                \
  VKKCC_SHARED bool __hb##stem##2(Pair v, Pair w) {                                                \
    return __h##stem(v.x, w.x) && __h##stem(v.y, w.y);                                             \
  }
#define VKKCC_NARROW_TESTS(T, Pair, stem, holds)                                                   \
  VKKCC_NARROW_TEST(T, Pair, stem, holds)                                                          \
  VKKCC_NARROW_TEST(T, Pair, stem##u, (holds) || a != a || b != b)
#define VKKCC_NARROW_MATH(T, Pair, name) VKKCC_NARROW_UNARY(T, Pair, h##name, h2##name, name##f(a))

// clang-format off
#define VKKCC_NARROW_ARITHMETIC(T, Pair)                                                           \
  VKKCC_NARROW_OPERATION(T, Pair, add, a + b) VKKCC_NARROW_OPERATION(T, Pair, sub, a - b)          \
  VKKCC_NARROW_OPERATION(T, Pair, mul, a * b) VKKCC_NARROW_BINARY(T, Pair, div, , a / b)           \
  VKKCC_NARROW_BINARY(T, Pair, max, , fmaxf(a, b)) VKKCC_NARROW_BINARY(T, Pair, min, , fminf(a, b)) \
  VKKCC_NARROW_BINARY(T, Pair, max, _nan, a != a || b != b ? a + b : fmaxf(a, b))                  \
  VKKCC_NARROW_BINARY(T, Pair, min, _nan, a != a || b != b ? a + b : fminf(a, b))                  \
  VKKCC_NARROW_FMA(T, Pair, , sum) VKKCC_NARROW_FMA(T, Pair, _sat, vkkcc::saturated(sum))          \
  VKKCC_NARROW_FMA(T, Pair, _relu, sum < 0 ? 0.0f : sum)                                           \
  VKKCC_NARROW_UNARY(T, Pair, __habs, __habs2, fabsf(a))                                           \
  VKKCC_NARROW_UNARY(T, Pair, __hneg, __hneg2, -a) VKKCC_NARROW_UNARY(T, Pair, hrcp, h2rcp, 1 / a) \
  VKKCC_NARROW_UNARY(T, Pair, hrsqrt, h2rsqrt, 1 / sqrtf(a))                                       \
  VKKCC_NARROW_MATH(T, Pair, ceil) VKKCC_NARROW_MATH(T, Pair, floor)                               \
  VKKCC_NARROW_MATH(T, Pair, rint) VKKCC_NARROW_MATH(T, Pair, trunc)                               \
  VKKCC_NARROW_MATH(T, Pair, sin) VKKCC_NARROW_MATH(T, Pair, cos) VKKCC_NARROW_MATH(T, Pair, tanh) \
  VKKCC_NARROW_MATH(T, Pair, exp) VKKCC_NARROW_MATH(T, Pair, exp2) VKKCC_NARROW_MATH(T, Pair, exp10) \
  VKKCC_NARROW_MATH(T, Pair, log) VKKCC_NARROW_MATH(T, Pair, log2) VKKCC_NARROW_MATH(T, Pair, log10) \
  VKKCC_NARROW_MATH(T, Pair, sqrt) VKKCC_NARROW_UNARY(T, Pair, htanh_approx, h2tanh_approx, tanhf(a))                                                                 \
  VKKCC_NARROW_TESTS(T, Pair, eq, a == b) VKKCC_NARROW_TESTS(T, Pair, ne, a < b || a > b)          \
  VKKCC_NARROW_TESTS(T, Pair, lt, a < b) VKKCC_NARROW_TESTS(T, Pair, le, a <= b)                   \
  VKKCC_NARROW_TESTS(T, Pair, gt, a > b) VKKCC_NARROW_TESTS(T, Pair, ge, a >= b)                   \
  VKKCC_SHARED Pair __h2div(Pair a, Pair b) { return __hdiv2(a, b); }                              \
  VKKCC_SHARED Pair __hcmadd(Pair a, Pair b, Pair c) {                                             \
    return __hfma2({__hneg(a.y), a.y}, __lowhigh2highlow(b), __hfma2({a.x, a.x}, b, c));           \
  }                                                                                                \
  VKKCC_SHARED bool __hisnan(T x) { return __hneu(x, x); }                                         \
  VKKCC_SHARED Pair __hisnan2(Pair v) { return __hneu2(v, v); }                                    \
  VKKCC_SHARED int __hisinf(T x) { return fabsf(x) == __builtin_inff() ? (float(x) > 0 ? 1 : -1) : 0; }
// clang-format on

#define VKKCC_NARROW_OPERATOR(T, symbol, function)                                                 \
  VKKCC_SHARED T operator symbol(const T& a, const T& b) { return function(a, b); }                \
  VKKCC_SHARED T& operator symbol##=(T & a, const T & b) { return a = function(a, b); }
#define VKKCC_NARROW_RELATION(T, symbol, function)                                                 \
  VKKCC_SHARED bool operator symbol(const T& a, const T& b) { return function(a, b); }
#define VKKCC_NARROW_STEP(T, symbol, function, ...)                                                \
  VKKCC_SHARED T& operator symbol(T & a) { return a = function(a, __VA_ARGS__); }                  \
  VKKCC_SHARED T operator symbol(T& a, int) {                                                      \
    T old = a;                                                                                     \
    return symbol a, old;                                                                          \
  }

/// For a pair, `all` is `b` and `two` is `2`. What follows them is the value 1.
// clang-format off
#define VKKCC_NARROW_OPERATORS(T, all, two, ...)                                                   \
  VKKCC_NARROW_OPERATOR(T, +, __hadd##two) VKKCC_NARROW_OPERATOR(T, -, __hsub##two)                \
  VKKCC_NARROW_OPERATOR(T, *, __hmul##two) VKKCC_NARROW_OPERATOR(T, /, __hdiv##two)                \
  VKKCC_NARROW_RELATION(T, ==, __h##all##eq##two) VKKCC_NARROW_RELATION(T, !=, __h##all##neu##two) \
  VKKCC_NARROW_RELATION(T, <, __h##all##lt##two) VKKCC_NARROW_RELATION(T, <=, __h##all##le##two)   \
  VKKCC_NARROW_RELATION(T, >, __h##all##gt##two) VKKCC_NARROW_RELATION(T, >=, __h##all##ge##two)   \
  VKKCC_NARROW_STEP(T, ++, __hadd##two, __VA_ARGS__) VKKCC_NARROW_STEP(T, --, __hsub##two, __VA_ARGS__) \
  VKKCC_SHARED T operator+(const T& a) { return a; }                                               \
  VKKCC_SHARED T operator-(const T& a) { return __hneg##two(a); }
// clang-format on

// Templates, since programs define these for older architectures.
#ifdef __VKKC__
#define VKKCC_NARROW_ATOMICS(T, Pair)                                                              \
  template <int = 0> VKKCC_DEVICE T atomicAdd(T* address, T value) {                               \
    return T##_raw{vkkcc::update_half_word(                                                        \
        address, [=](unsigned short old) { return __hadd(T(T##_raw{old}), value).__x; })};         \
  }                                                                                                \
  template <int = 0> VKKCC_DEVICE Pair atomicAdd(Pair* address, Pair value) {                      \
    using vkkcc::bit_cast;                                                                         \
    return bit_cast<Pair>(                                                                         \
        vkkcc::update_word(reinterpret_cast<unsigned*>(address), [=](unsigned old) {               \
          return bit_cast<unsigned>(__hadd2(bit_cast<Pair>(old), value));                          \
        }));                                                                                       \
  }
#else
#define VKKCC_NARROW_ATOMICS(T, Pair)
#endif
