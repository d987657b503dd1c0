// NumPy's element-wise functions where C++'s differ, for the kernels that the package generates.
#pragma once

#include <vkk/arrays.h>

namespace vkk::ufuncs {

template <class T>
concept complex = requires(T x) { x.imag(); };

/// Any of NumPy's structured types, which kernels only move.
template <int Size, int Alignment> struct alignas(Alignment) record {
  unsigned char bytes[Size];
};

template <class To, class From> To convert(const From &x) {
  if constexpr (__is_same(To, From))
    return x;
  else if constexpr (complex<To> && complex<From>)
    return To(x);
  else if constexpr (complex<To>)
    return To(convert<typename To::value_type>(x));
  else if constexpr (complex<From> && __is_same(To, bool))
    return x != From();
  else if constexpr (complex<From>)
    return convert<To>(x.real());
  else if constexpr (__is_same(From, half) || __is_same(From, bfloat16))
    return static_cast<To>(static_cast<float>(x));
  else
    return static_cast<To>(x);
}

/// In a type whose arithmetic wraps, as NumPy's does.
template <class T> auto wrapping(T x) {
  if constexpr (sizeof(T) == 8)
    return static_cast<unsigned long>(x);
  else
    return static_cast<unsigned>(x);
}

template <class T> auto magnitude(T x) { return x < 0 ? 0 - wrapping(x) : wrapping(x); }

/// For `long` against `unsigned long`, and the reverse: negative, zero or positive.
template <class A, class B> int compare(A a, B b) {
  if (a < 0 || b < 0)
    return a < 0 ? -1 : 1;
  return (wrapping(a) > wrapping(b)) - (wrapping(a) < wrapping(b));
}

template <class T> T truncated_remainder(T a, T b) {
  if (b == 0)
    return 0;
  auto rest = magnitude(a) % magnitude(b);
  return static_cast<T>(a < 0 ? 0 - rest : rest);
}

/// It has the divisor's sign.
template <class T> T floored_remainder(T a, T b) {
  T rest;
  if constexpr (__is_integral(T)) {
    rest = truncated_remainder(a, b);
  } else {
    rest = vkk::fmod(a, b);
    if (rest == 0)
      return vkk::copysign(T(0), b);
  }
  return rest != 0 && (rest < 0) != (b < 0) ? static_cast<T>(rest + b) : rest;
}

template <class T> T floored_quotient(T a, T b) {
  if constexpr (__is_integral(T)) {
    if (b == 0)
      return 0;
    auto whole = magnitude(a) / magnitude(b);
    bool is_exact = whole * magnitude(b) == magnitude(a);
    return static_cast<T>((a < 0) == (b < 0) ? whole : 0 - whole - (is_exact ? 0 : 1));
  } else {
    if (b == 0)
      return a / b;
    // Taking the remainder off first keeps a rounded quotient from passing a whole number.
    T rest = vkk::fmod(a, b);
    T quotient = (a - rest) / b - T(rest != 0 && (rest < 0) != (b < 0));
    if (quotient == 0)
      return vkk::copysign(T(0), a / b);
    T below = vkk::floor(quotient);
    return quotient - below > T(0.5) ? below + 1 : below;
  }
}

/// A negative exponent gives the quotient, rounded towards zero.
template <class T> T whole_power(T base, T exponent) {
  if (exponent < 0 && magnitude(base) != 1)
    return 0;
  auto power = wrapping(T(1)), factor = wrapping(base);
  for (auto rest = magnitude(exponent); rest != 0; rest >>= 1, factor *= factor)
    if ((rest & 1) != 0)
      power *= factor;
  return static_cast<T>(power);
}

template <class T> T shift_left(T a, T count) {
  return wrapping(count) < 8 * sizeof(T) ? static_cast<T>(wrapping(a) << count) : T(0);
}

template <class T> T shift_right(T a, T count) {
  return static_cast<T>(wrapping(count) < 8 * sizeof(T) ? a >> count : a < 0 ? -1 : 0);
}

template <class T> auto common_divisor(T a, T b) {
  auto larger = magnitude(a);
  for (auto smaller = magnitude(b); smaller != 0;) {
    auto rest = larger % smaller;
    larger = smaller;
    smaller = rest;
  }
  return larger;
}

template <class T> auto common_multiple(T a, T b) {
  auto divisor = common_divisor(a, b);
  return divisor == 0 ? 0 : magnitude(a) / divisor * magnitude(b);
}

/// `unit` is the natural logarithm of the base.
template <class T> T log_of_sum(T a, T b, T unit) {
  if (a == b)
    return a + T(0.693147180559945309417) / unit;
  return (a > b ? a : b) + vkk::log1p(vkk::exp(-vkk::fabs(a - b) * unit)) / unit;
}

/// Smith's method, which does not overflow where the result would not.
template <complex T> T divide(T a, T b) {
  bool is_flat = vkk::fabs(b.real()) >= vkk::fabs(b.imag());
  if (b == T())
    return {a.real() / vkk::fabs(b.real()), a.imag() / vkk::fabs(b.real())};
  if (!is_flat) {
    a = {a.imag(), -a.real()};
    b = {b.imag(), -b.real()};
  }
  auto slope = b.imag() / b.real();
  auto scale = 1 / (b.real() + b.imag() * slope);
  return {(a.real() + a.imag() * slope) * scale, (a.imag() - a.real() * slope) * scale};
}

/// Stands in the manifest for the types of a function of `vkk.vectorize`.
template <class... T> struct types {};
template <class First, class... Rest> struct types<First, Rest...> {
  First first;
  types<Rest...> rest;
};

struct plain_function {
  template <class Result, class... Parameter>
  static types<__remove_cvref(Result), __remove_cvref(Parameter)...> of(Result (*)(Parameter...));
};

template <class T> T some();

} // namespace vkk::ufuncs
