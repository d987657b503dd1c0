// The functions of <cmath> for scalars and vecs, without the cost of parsing <cmath>.
//
// They are variadic templates, which overload resolution ranks below everything in <cmath>. So a
// call is never ambiguous after `using namespace vkk;`.
#pragma once

#include <vkk/kernel/habits.h>
#include <vkk/kernel/vec.h>

namespace vkk {
namespace detail {

template <class T>
concept has_lanes = lane_count<T> != 0;

template <class T>
concept math_operand = has_lanes<T> || number_like<T>;

template <int Count, class... T>
concept math_operands = sizeof...(T) == Count && (math_operand<T> && ...);

/// The widest floating-point type among the operands, or double if they are all integers.
template <class... T>
using real_type =
    conditional<(integer<T> && ...) || (one_of<T, double, long double> || ...), double,
                conditional<(one_of<T, float> || ...), float, decltype((T() + ...))>>;

// clang-format off
#define VKK_FOR_EACH_FUNCTION(f)                                                                   \
  f(acos, 1) f(acosh, 1) f(asin, 1) f(asinh, 1) f(atan, 1) f(atanh, 1) f(cbrt, 1) f(ceil, 1)       \
  f(cos, 1) f(cosh, 1) f(erf, 1) f(erfc, 1) f(exp, 1) f(exp2, 1) f(expm1, 1) f(fabs, 1)            \
  f(floor, 1) f(lgamma, 1) f(log, 1) f(log10, 1) f(log1p, 1) f(log2, 1) f(rint, 1) f(round, 1)     \
  f(sin, 1) f(sinh, 1) f(sqrt, 1) f(tan, 1) f(tanh, 1) f(tgamma, 1) f(trunc, 1) f(atan2, 2)        \
  f(copysign, 2) f(fdim, 2) f(fmax, 2) f(fmin, 2) f(fmod, 2) f(hypot, 2) f(pow, 2)                 \
  f(remainder, 2) f(fma, 3)
// clang-format on
#define VKK_FOR_EACH_CLASS(f) f(isfinite, 1) f(isinf, 1) f(isnan, 1) f(signbit, 1)

#define VKK_NAME(name, count) name,
enum class math_function { VKK_FOR_EACH_FUNCTION(VKK_NAME) VKK_FOR_EACH_CLASS(VKK_NAME) };
#undef VKK_NAME

/// One template for all the functions parses several times faster than one for each.
template <math_function Function, class... Real> auto evaluate(Real... x) {
  constexpr bool is_float = (one_of<Real, float> && ...);
#define VKK_EVALUATE(name, count)                                                                  \
  if constexpr (Function == math_function::name) {                                                 \
    if constexpr (is_float)                                                                        \
      return __builtin_##name##f(x...);                                                            \
    else                                                                                           \
      return __builtin_##name(x...);                                                               \
  }
#define VKK_CLASSIFY(name, count)                                                                  \
  if constexpr (Function == math_function::name)                                                   \
    return __builtin_##name((x, ...)) != 0;
  VKK_FOR_EACH_FUNCTION(VKK_EVALUATE)
  VKK_FOR_EACH_CLASS(VKK_CLASSIFY)
#undef VKK_EVALUATE
#undef VKK_CLASSIFY
}

/// `_Float16` goes through float.
template <math_function Function, class... T> auto call_math(const T&... operand) {
  return lanewise(
      [](auto... x) {
        using real = real_type<decltype(+x)...>;
        using computed = conditional<one_of<real, double>, double, float>;
        auto result = evaluate<Function>(static_cast<computed>(x)...);
        return static_cast<conditional<one_of<decltype(result), bool>, bool, real>>(result);
      },
      operand...);
}

/// The operands' type if they agree, so that narrow types stay narrow.
template <class A, class B>
using common_number = conditional<one_of<A, B> && number<A>, A, decltype(A() + B())>;

/// Whether C++ converts a signed integer to an unsigned one when the two meet.
template <class A, class B>
concept mixes_signs = index_like<A> && index_like<B> && !signed_integer<decltype(+A() + +B())> &&
                      (signed_integer<decltype(+A())> || signed_integer<decltype(+B())>);

template <integer T> constexpr bool is_negative([[maybe_unused]] T value) {
  if constexpr (signed_integer<T>)
    return value < 0;
  else
    return false;
}

/// `relation(a, b)` for integers that mix signs, where a negative one is below any unsigned one.
template <class A, class B> constexpr bool compare_integers(const auto& relation, A a, B b) {
  using common = decltype(a + b);
  return is_negative(a) || is_negative(b) ? relation(int(is_negative(b)), int(is_negative(a)))
                                          : relation(common(a), common(b));
}

template <class Prefer, class A, class B>
constexpr auto pick(Prefer second, const A& a, const B& b) {
  return lanewise(
      [=](auto x, auto y) {
        using common = common_number<decltype(x), decltype(y)>;
        if constexpr (mixes_signs<decltype(x), decltype(y)>)
          return compare_integers(second, +x, +y) ? common(y) : common(x);
        else
          return second(common(x), common(y)) ? common(y) : common(x);
      },
      a, b);
}

template <class First, class... Rest>
concept array_and_number = has_rank<First> && sizeof...(Rest) == 1 && (number_like<Rest> && ...);

struct min_function {
  template <math_operand A, math_operand B>
  constexpr auto operator()(const A& a, const B& b) const {
    return pick([](auto x, auto y) { return y < x; }, a, b);
  }
  /// Of an array; see arrays/reductions.h.
  template <class Array, class... Along>
    requires(!math_operands<2, plain<Array>, Along...> && !array_and_number<plain<Array>, Along...>)
  auto operator()(Array&& array, const Along&... along) const {
    return reduce_to_extreme(*this, static_cast<Array&&>(array), along...);
  }
  template <has_rank Array, number_like Number>
  int operator()(const Array&, const Number&) const
      VKK_MISTAKE("write min(a, axis<1>) to reduce an axis; minimum and maximum compare two");
};

struct max_function {
  template <math_operand A, math_operand B>
  constexpr auto operator()(const A& a, const B& b) const {
    return pick([](auto x, auto y) { return x < y; }, a, b);
  }
  /// Of an array; see arrays/reductions.h.
  template <class Array, class... Along>
    requires(!math_operands<2, plain<Array>, Along...> && !array_and_number<plain<Array>, Along...>)
  auto operator()(Array&& array, const Along&... along) const {
    return reduce_to_extreme(*this, static_cast<Array&&>(array), along...);
  }
  template <has_rank Array, number_like Number>
  int operator()(const Array&, const Number&) const
      VKK_MISTAKE("write max(a, axis<1>) to reduce an axis; minimum and maximum compare two");
};

} // namespace detail

#define VKK_DEFINE(name, count)                                                                    \
  template <class... T>                                                                            \
    requires detail::math_operands<count, T...>                                                    \
  auto name(const T&... operand) {                                                                 \
    return detail::call_math<detail::math_function::name>(operand...);                             \
  }
VKK_FOR_EACH_FUNCTION(VKK_DEFINE)
VKK_FOR_EACH_CLASS(VKK_DEFINE)
#undef VKK_DEFINE

template <class... T>
  requires detail::math_operands<1, T...>
constexpr auto abs(const T&... operand) {
  return detail::lanewise(
      [](auto x) {
        if constexpr (detail::index_like<decltype(x)>)
          return static_cast<decltype(+x)>(x > 0 ? +x : 0 - detail::word_for<decltype(+x)>(+x));
        else
          return vkk::fabs(x);
      },
      operand...);
}

/// `1 / sqrt(x)`.
template <detail::math_operand T> auto rsqrt(const T& x) { return 1 / vkk::sqrt(x); }

#ifndef VKK_MIN_AND_MAX_AS_FUNCTIONS
/// As `std::min` and `std::max`, lane by lane. They are objects so that argument-dependent lookup
/// never picks those instead.
inline constexpr detail::min_function min{};
inline constexpr detail::max_function max{};
#else
// Only functions can share a name with those of another namespace that is open too. The empty pack
// leaves `max<int>(a, b)` to <algorithm>, and the form for two vecs ranks above the one there.
#define VKK_DEFINE(name)                                                                           \
  template <int&..., math_operand A, math_operand B> constexpr auto name(const A& a, const B& b) { \
    return name##_function()(a, b);                                                                \
  }                                                                                                \
  template <has_lanes T> constexpr auto name(const T& a, const T& b) {                             \
    return name##_function()(a, b);                                                                \
  }                                                                                                \
  template <class Array, class... Along>                                                           \
    requires(may_be_reduced<plain<Array>> && !math_operands<2, plain<Array>, Along...>)            \
  auto name(Array&& array, const Along&... along) {                                                \
    return name##_function()(static_cast<Array&&>(array), along...);                               \
  }
namespace detail::overloads {
template <class T>
concept may_be_reduced = has_rank<T> || requires(const T& array) { array.as_view(); };
VKK_DEFINE(min)
VKK_DEFINE(max)
} // namespace detail::overloads
#undef VKK_DEFINE
// Argument-dependent lookup does not follow this, so a library's own calls never find them.
using namespace detail::overloads;
#endif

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
    return vkk::min(vkk::max(x, low), high);
  }(operand...);
}

/// Ranks above the one in <algorithm>, which cannot compare vecs.
template <detail::has_lanes T> constexpr auto clamp(const T& x, const T& low, const T& high) {
  return vkk::min(vkk::max(x, low), high);
}

} // namespace vkk
