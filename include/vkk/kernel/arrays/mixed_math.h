// The functions of <cmath> whose operands or results are not all of one type, for arrays.
#pragma once

#include <vkk/kernel/arrays/functions.h>

namespace vkk {

/// The two results of `frexp`, `modf` and `remquo`: `auto [fraction, exponent] = frexp(a);`.
template <class First, class Second> struct result_pair {
  First first;
  Second second;
};

namespace detail {

/// Integers count as doubles, and 16-bit floats as floats.
template <class... T>
using computed_type = conditional<one_of<real_type<decltype(+T())...>, double>, double, float>;

template <class Pairs> auto split_pairs(const Pairs& pairs) {
  auto first = lazy_call([](const auto& pair) { return pair.first; }, pairs);
  auto second = lazy_call([](const auto& pair) { return pair.second; }, pairs);
  return result_pair<decltype(first), decltype(second)>{first, second};
}

/// Exact at both ends, monotonic in `t`, and finite between finite ends, as C++ requires.
template <class Real> Real interpolate(Real a, Real b, Real t) {
  if ((a <= 0 && b >= 0) || (a >= 0 && b <= 0))
    return (1 - t) * a + t * b;
  Real between = a + t * (b - a);
  bool is_wrong_side =
      t > 1 ? (b > a ? between < b : between > b) : (b > a ? between > b : between < b);
  return t == 1 || is_wrong_side ? b : between;
}

} // namespace detail

#define VKK_MIXED_FUNCTION(name, of_float, of_double)                                              \
  template <class First, class... Rest>                                                            \
    requires detail::array_operands<First, Rest...>                                                \
  auto name(const First& first, const Rest&... rest) {                                             \
    return detail::lazy_call(                                                                      \
        [](auto x, auto... y) {                                                                    \
          if constexpr (detail::one_of<detail::computed_type<decltype(x)>, double>)                \
            return of_double(static_cast<double>(x), y...);                                        \
          else                                                                                     \
            return of_float(static_cast<float>(x), y...);                                          \
        },                                                                                         \
        first, rest...);                                                                           \
  }                                                                                                \
  VKK_KEEP_TEMPORARIES(name)
#define VKK_SUFFIXED(name) VKK_MIXED_FUNCTION(name, __builtin_##name##f, __builtin_##name)
#define VKK_PREDICATE(name) VKK_MIXED_FUNCTION(name, !!__builtin_##name, !!__builtin_##name)
VKK_SUFFIXED(ilogb)
VKK_SUFFIXED(ldexp)
VKK_SUFFIXED(llrint)
VKK_SUFFIXED(llround)
VKK_SUFFIXED(logb)
VKK_SUFFIXED(lrint)
VKK_SUFFIXED(lround)
VKK_SUFFIXED(nearbyint)
VKK_SUFFIXED(nextafter)
VKK_SUFFIXED(nexttoward)
VKK_SUFFIXED(scalbln)
VKK_SUFFIXED(scalbn)
VKK_PREDICATE(isgreater)
VKK_PREDICATE(isgreaterequal)
VKK_PREDICATE(isless)
VKK_PREDICATE(islessequal)
VKK_PREDICATE(islessgreater)
VKK_PREDICATE(isnormal)
VKK_PREDICATE(isunordered)
#undef VKK_MIXED_FUNCTION
#undef VKK_SUFFIXED
#undef VKK_PREDICATE

/// `FP_NAN`, `FP_INFINITE`, `FP_ZERO`, `FP_SUBNORMAL` or `FP_NORMAL`, which are 0 to 4.
template <detail::array_like Array> auto fpclassify(const Array& array) {
  return detail::lazy_call(
      [](auto element) {
        auto x = static_cast<detail::computed_type<decltype(element)>>(element);
#if __has_builtin(__builtin_issubnormal)
        // The other builtin compares with zero, which a subnormal equals on a device that flushes.
        if (__builtin_issubnormal(x))
          return 3;
#endif
        return __builtin_fpclassify(0, 1, 4, 3, 2, x);
      },
      array);
}
VKK_KEEP_TEMPORARIES(fpclassify)

template <class A, class B, class T>
  requires detail::array_operands<A, B, T>
auto lerp(const A& a, const B& b, const T& t) {
  auto blend = [](auto... x) {
    return detail::interpolate<detail::computed_type<decltype(x)...>>(x...);
  };
  return detail::elementwise<decltype(blend)>(a, b, t);
}
VKK_KEEP_TEMPORARIES(lerp)

template <class X, class Y, class Z>
  requires detail::array_operands<X, Y, Z>
auto hypot(const X& x, const Y& y, const Z& z) {
  auto length = [](auto a, auto b, auto c) { return vkk::hypot(vkk::hypot(a, b), c); };
  return detail::elementwise<decltype(length)>(x, y, z);
}

#define VKK_PAIR_FUNCTION(name, count, Second)                                                     \
  template <class... T>                                                                            \
    requires(sizeof...(T) == count && detail::array_operands<T...>)                                \
  auto name(const T&... operand) {                                                                 \
    auto both = [](auto... x) {                                                                    \
      using real = detail::computed_type<decltype(x)...>;                                          \
      result_pair<real, Second> result{};                                                          \
      if constexpr (detail::one_of<real, double>)                                                  \
        result.first = __builtin_##name(static_cast<real>(x)..., &result.second);                  \
      else                                                                                         \
        result.first = __builtin_##name##f(static_cast<real>(x)..., &result.second);               \
      return result;                                                                               \
    };                                                                                             \
    return detail::split_pairs(detail::elementwise<decltype(both)>(operand...));                   \
  }                                                                                                \
  VKK_KEEP_TEMPORARIES(name)
VKK_PAIR_FUNCTION(frexp, 1, int)
VKK_PAIR_FUNCTION(modf, 1, real)
VKK_PAIR_FUNCTION(remquo, 2, int)
#undef VKK_PAIR_FUNCTION

} // namespace vkk
