// The functions of math.h, element by element.
#pragma once

#include <vkk/kernel/arrays/choices.h>

namespace vkk {
namespace detail {

/// Modulo 2^64.
inline unsigned_long whole_power(unsigned_long base, unsigned_long exponent) {
  unsigned_long power = 1;
  for (; exponent != 0; exponent >>= 1, base *= base)
    if ((exponent & 1) != 0)
      power *= base;
  return power;
}

/// The functions that NumPy computes in integers, for integers. Their type is still <cmath>'s.
template <math_function Function> struct exact_function {
  using enum math_function;
  static constexpr bool keeps_integers =
      Function == ceil || Function == floor || Function == round || Function == trunc;
  static constexpr bool chooses = Function == fmin || Function == fmax;

  template <class T>
  using widened =
      conditional<one_of<T, unsigned_long, unsigned long long>, unsigned_long, signed_long>;

  template <integer T>
    requires keeps_integers
  auto operator()(T x) const {
    return exact<double, widened<T>>::of(x);
  }

  template <integer A, integer B>
    requires(Function == pow)
  auto operator()(A base, B exponent) const {
    using result = exact<double, widened<A>>;
    double estimate = vkk::pow(base, exponent);
    if (is_negative(exponent))
      return result{estimate, 0};
    return result::from_estimate(estimate, whole_power(base, exponent));
  }

  template <integer A, integer B>
    requires(Function == fmod)
  auto operator()(A a, B b) const {
    using result = exact<double, widened<A>>;
    using word = word_for<decltype(a + b)>;
    if (b == 0)
      return result{__builtin_nan(""), 0};
    auto magnitude = [](auto x) { return is_negative(x) ? 0 - word(x) : word(x); };
    unsigned_long rest = magnitude(a) % magnitude(b);
    return result::of(static_cast<widened<A>>(is_negative(a) ? 0 - rest : rest));
  }

  template <class A, class B>
    requires(chooses && ((integer<A> && integer<B>) || needs_exact<A, B>))
  auto operator()(const A& a, const B& b) const {
    auto chosen = extreme_elements<Function == fmax, true, nan_rule::loses>()(a, b);
    if constexpr (integer<decltype(chosen)>)
      return exact<double, widened<decltype(chosen)>>::of(chosen);
    else
      return chosen;
  }
};

template <math_function Function, class Plain, class... Operand>
auto call_function(const Operand&... operand) {
  constexpr bool has_exact = requires {
    exact_function<Function>()(
        some<element_type<
            plain<decltype(adapt_exactly<purpose::compute, Operand...>(operand))>>>()...);
  };
  if constexpr (has_exact)
    return exact_elementwise<purpose::compute, exact_function<Function>>(operand...);
  else
    return elementwise<Plain>(operand...);
}

} // namespace detail

// The call is unqualified so that an element's own namespace, such as std::complex's, is searched.
#define VKK_ARRAY_FUNCTION(name, count, ...)                                                       \
  namespace detail {                                                                               \
  struct name##_elements {                                                                         \
    auto operator()(const auto&... x) const -> decltype(name(x...)) { return name(x...); }         \
  };                                                                                               \
  }                                                                                                \
  template <class... T>                                                                            \
    requires(sizeof...(T) == count && detail::array_operands<T...>)                                \
  auto name(const T&... operand) {                                                                 \
    return detail::__VA_ARGS__(operand...);                                                        \
  }                                                                                                \
  VKK_KEEP_TEMPORARIES(name)
#define VKK_MATH_FUNCTION(name, count)                                                             \
  VKK_ARRAY_FUNCTION(name, count,                                                                  \
                     call_function<detail::math_function::name, detail::name##_elements>)
#define VKK_OTHER_FUNCTION(name, count)                                                            \
  VKK_ARRAY_FUNCTION(name, count, elementwise<detail::name##_elements>)
VKK_FOR_EACH_FUNCTION(VKK_MATH_FUNCTION)
VKK_FOR_EACH_CLASS(VKK_OTHER_FUNCTION)
VKK_OTHER_FUNCTION(abs, 1)
VKK_OTHER_FUNCTION(rsqrt, 1)
VKK_OTHER_FUNCTION(real, 1)
VKK_OTHER_FUNCTION(imag, 1)
VKK_OTHER_FUNCTION(conj, 1)
#undef VKK_ARRAY_FUNCTION
#undef VKK_MATH_FUNCTION
#undef VKK_OTHER_FUNCTION
#undef VKK_FOR_EACH_FUNCTION
#undef VKK_FOR_EACH_CLASS

} // namespace vkk
