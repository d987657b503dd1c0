// The functions of <cmath> for scalars and vecs, without the cost of parsing <cmath>.
//
// They are variadic templates, which overload resolution ranks below everything in <cmath>. So a
// call is never ambiguous after `using namespace vkk;`.
#pragma once

#include <vkk/kernel/spec.h>
#include <vkk/kernel/vec.h>

namespace vkk {
namespace detail {

template <class T> inline constexpr bool is_spec = false;
template <class T> inline constexpr bool is_spec<spec<T>> = true;

template <class T>
concept math_operand = number_or_vec<T> || is_spec<T>;

template <int Count, class... T>
concept math_operands = sizeof...(T) == Count && (math_operand<T> && ...);

/// The widest floating-point type among the operands, or double if they are all integers.
template <class... T>
using real_type =
    conditional<(integer<T> && ...) || (one_of<T, double, long double> || ...), double,
                conditional<(one_of<T, float> || ...), float, decltype((T() + ...))>>;

/// Picks by type between a function's float and double forms. `_Float16` goes through float.
template <class Single, class Double, class... T>
auto call_real(Single single, Double twice, const T&... operand) {
  return lanewise(
      [=](auto... x) {
        using real = real_type<decltype(+x)...>;
        if constexpr (one_of<real, double>)
          return twice(static_cast<double>(x)...);
        else
          return static_cast<real>(single(static_cast<float>(x)...));
      },
      operand...);
}

/// The operands' type if they agree, so that narrow types stay narrow.
template <class A, class B>
using common_number = conditional<one_of<A, B> && number<A>, A, decltype(A() + B())>;

template <class Prefer, class A, class B>
constexpr auto pick(Prefer second, const A& a, const B& b) {
  return lanewise(
      [=](auto x, auto y) {
        using common = common_number<decltype(x), decltype(y)>;
        return second(common(x), common(y)) ? common(y) : common(x);
      },
      a, b);
}

struct min_function {
  template <math_operand A, math_operand B>
  constexpr auto operator()(const A& a, const B& b) const {
    return pick([](auto x, auto y) { return y < x; }, a, b);
  }
};

struct max_function {
  template <math_operand A, math_operand B>
  constexpr auto operator()(const A& a, const B& b) const {
    return pick([](auto x, auto y) { return x < y; }, a, b);
  }
};

} // namespace detail

#define VKK_MATH(name, count)                                                                      \
  template <class... T>                                                                            \
    requires detail::math_operands<count, T...>                                                    \
  auto name(const T&... operand) {                                                                 \
    return detail::call_real([](auto... x) { return __builtin_##name##f(x...); },                  \
                             [](auto... x) { return __builtin_##name(x...); }, operand...);        \
  }

// clang-format off
VKK_MATH(acos, 1)  VKK_MATH(acosh, 1)  VKK_MATH(asin, 1)   VKK_MATH(asinh, 1) VKK_MATH(atan, 1)
VKK_MATH(atanh, 1) VKK_MATH(cbrt, 1)   VKK_MATH(ceil, 1)   VKK_MATH(cos, 1)   VKK_MATH(cosh, 1)
VKK_MATH(erf, 1)   VKK_MATH(erfc, 1)   VKK_MATH(exp, 1)    VKK_MATH(exp2, 1)  VKK_MATH(expm1, 1)
VKK_MATH(fabs, 1)  VKK_MATH(floor, 1)  VKK_MATH(lgamma, 1) VKK_MATH(log, 1)   VKK_MATH(log10, 1)
VKK_MATH(log1p, 1) VKK_MATH(log2, 1)   VKK_MATH(rint, 1)   VKK_MATH(round, 1) VKK_MATH(sin, 1)
VKK_MATH(sinh, 1)  VKK_MATH(sqrt, 1)   VKK_MATH(tan, 1)    VKK_MATH(tanh, 1)  VKK_MATH(tgamma, 1)
VKK_MATH(trunc, 1) VKK_MATH(atan2, 2)  VKK_MATH(fdim, 2)   VKK_MATH(fmax, 2)  VKK_MATH(fmin, 2)
VKK_MATH(fmod, 2)  VKK_MATH(hypot, 2)  VKK_MATH(pow, 2)    VKK_MATH(fma, 3)
VKK_MATH(copysign, 2) VKK_MATH(remainder, 2)
#undef VKK_MATH

#define VKK_CLASSIFY(name)                                                                         \
  template <class... T>                                                                            \
    requires detail::math_operands<1, T...>                                                        \
  auto name(const T&... operand) {                                                                 \
    return detail::lanewise(                                                                       \
        [](auto x) { return __builtin_##name(detail::real_type<decltype(+x)>(x)) != 0; },          \
        operand...);                                                                               \
  }

VKK_CLASSIFY(isfinite) VKK_CLASSIFY(isinf) VKK_CLASSIFY(isnan) VKK_CLASSIFY(signbit)
#undef VKK_CLASSIFY

template <class... T>
  requires detail::math_operands<1, T...>
constexpr auto abs(const T&... operand) {
  // clang-format on
  return detail::lanewise(
      [](auto x) {
        if constexpr (detail::index_like<decltype(x)>)
          return x > 0 ? +x : -x;
        else
          return vkk::fabs(x);
      },
      operand...);
}

/// `1 / sqrt(x)`.
template <detail::math_operand T> auto rsqrt(const T& x) { return 1 / vkk::sqrt(x); }

/// As `std::min` and `std::max`, lane by lane. They are objects so that argument-dependent lookup
/// never picks those instead.
inline constexpr detail::min_function min{};
inline constexpr detail::max_function max{};

/// As in NumPy, a NaN in either operand gives NaN.
template <detail::math_operand A, detail::math_operand B>
constexpr auto minimum(const A& a, const B& b) {
  return detail::pick([](auto x, auto y) { return y < x || y != y; }, a, b);
}

template <detail::math_operand A, detail::math_operand B>
constexpr auto maximum(const A& a, const B& b) {
  return detail::pick([](auto x, auto y) { return x < y || y != y; }, a, b);
}

template <class... T>
  requires detail::math_operands<3, T...>
constexpr auto clamp(const T&... operand) {
  return [](const auto& x, const auto& low, const auto& high) {
    return min(max(x, low), high);
  }(operand...);
}

} // namespace vkk
