// The functions that give one of their operands: where, minimum, maximum and clamp.
#pragma once

#include <vkk/kernel/arrays/operators.h>

namespace vkk {
namespace detail {

/// A type that holds both, as far as one does. C++'s will do unless it rounds an integer, or
/// `KeepsSign` and it is unsigned.
template <class A, class B, bool KeepsSign> auto common_choice() {
  if constexpr (one_of<A, B>)
    return some<A>();
  else if constexpr (needs_exact<A, B>)
    return exact_for<A, B>();
  else if constexpr (is_exact<A> || is_exact<B>)
    return 0.0;
  else if constexpr (KeepsSign && mixes_signs<A, B>)
    return signed_long(0);
  else
    return some<A>() + some<B>();
}

template <class A, class B>
concept fit_in_words = sizeof(A) <= 4 && sizeof(B) <= 4;

template <bool KeepsSign, class A, class B> auto choose(bool takes_second, const A& a, const B& b) {
  using common = decltype(common_choice<A, B, KeepsSign>());
  return takes_second ? promoted_to<common>(b) : promoted_to<common>(a);
}

/// `HasSignedArray` is false if only scalars are signed. As in NumPy, they take the arrays' type.
template <bool HasSignedArray> struct where_elements {
  template <class Then, class Else>
  auto operator()(const auto& condition, const Then& then, const Else& otherwise) const {
    constexpr bool keeps_sign = HasSignedArray && fit_in_words<Then, Else>;
    return choose<keeps_sign>(!condition, then, otherwise);
  }
};

enum class nan_rule { wins, loses };

template <bool Largest, bool HasSignedArray, nan_rule Nan = nan_rule::wins>
struct extreme_elements {
  template <exact_or_number A, exact_or_number B> auto operator()(const A& a, const B& b) const {
    // A minimum is at most its signed operand, so a long holds it.
    constexpr bool keeps_sign = HasSignedArray && (!Largest || fit_in_words<A, B>);
    bool is_beyond = compare_values<conditional<Largest, less_operator, greater_operator>>()(a, b);
    bool takes_second = is_beyond || (Nan == nan_rule::wins ? is_nan(b) : is_nan(a));
    auto chosen = choose<keeps_sign>(takes_second, a, b);
    // Rounding keeps the order, so where only the rounded value is used the integers drop out.
    if constexpr (is_exact<decltype(chosen)>)
      chosen.rounded = (*this)(promoted_to<decltype(chosen)>(a).rounded,
                               promoted_to<decltype(chosen)>(b).rounded);
    return chosen;
  }
  template <math_operand A, math_operand B>
    requires(lane_count<A> + lane_count<B> > 0)
  auto operator()(const A& a, const B& b) const {
    if constexpr (Largest)
      return vkk::maximum(a, b);
    else
      return vkk::minimum(a, b);
  }

  static bool is_nan(const auto& x) { return compare_values<not_equal_operator>()(x, x); }
};

template <bool HasSignedArray> struct clamp_elements {
  using at_least = extreme_elements<true, HasSignedArray>;
  using at_most = extreme_elements<false, HasSignedArray>;

  template <class X, class Low, class High>
  auto operator()(const X& x, const Low& low, const High& high) const
      -> decltype(at_most()(at_least()(x, low), high)) {
    return at_most()(at_least()(x, low), high);
  }
  /// Other ordered types, through their own namespace.
  template <class X>
    requires(!exact_or_number<X> && !math_operand<X>)
  auto operator()(const X& x, const X& low, const X& high) const -> decltype(clamp(x, low, high)) {
    return clamp(x, low, high);
  }
};

} // namespace detail

#define VKK_CHOICE(name, count, ...)                                                               \
  template <class... T>                                                                            \
    requires(sizeof...(T) == count && detail::array_operands<T...>)                                \
  auto name(const T&... operand) {                                                                 \
    constexpr bool has_signed_array = (detail::signed_array<T> || ...);                            \
    return detail::exact_elementwise<detail::purpose::compute, __VA_ARGS__>(operand...);           \
  }                                                                                                \
  VKK_KEEP_TEMPORARIES(name)
VKK_CHOICE(minimum, 2, detail::extreme_elements<false, has_signed_array>)
VKK_CHOICE(maximum, 2, detail::extreme_elements<true, has_signed_array>)
VKK_CHOICE(clamp, 3, detail::clamp_elements<has_signed_array>)
#undef VKK_CHOICE

/// `condition ? then : otherwise` for each element. Both sides are computed.
template <class Condition, class Then, class Else>
auto where(const Condition& condition, const Then& then, const Else& otherwise) {
  using namespace detail;
  if constexpr (array_operands<Condition, Then, Else>) {
    return with_rounding(lazy_call(where_elements<signed_array<Then> || signed_array<Else>>(),
                                   condition, adapt_exactly<purpose::compute, Then, Else>(then),
                                   adapt_exactly<purpose::compute, Then, Else>(otherwise)));
  } else if constexpr (one_of<Then, Else>) {
    return condition ? then : otherwise;
  } else {
    using common = decltype(then + otherwise);
    return condition ? common(then) : common(otherwise);
  }
}
VKK_KEEP_TEMPORARIES(where)

} // namespace vkk
