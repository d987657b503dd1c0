// Operators and functions that work element by element, and give an expression.
#pragma once

#include <vkk/kernel/arrays/expression.h>
#include <vkk/kernel/math.h>

namespace vkk {
namespace detail {

template <class T>
concept complex_like = requires(T value) {
  { value.imag() } -> floating;
};

/// The floating-point type that an array computes in, or void.
template <class Operand> auto real_of() {
  using T = typename element_of<Operand>::type;
  if constexpr (array_like<Operand> && complex_like<T>)
    return typename T::value_type();
  else if constexpr (array_like<Operand> && storage_float<T>)
    return 0.0F;
  else if constexpr (array_like<Operand> && floating<T>)
    return T();
  else
    return 0;
}

/// As in NumPy, a number takes the type of the floating-point arrays that it meets, so `a * 0.5`
/// on floats needs no doubles.
template <class... Other, class Operand> decltype(auto) adapt(const Operand& operand) {
  using real = decltype((real_of<Other>() + ...));
  if constexpr (array_like<Operand>)
    return operand;
  else if constexpr (number_like<Operand> && floating<real>)
    return static_cast<real>(operand);
  else
    return operand;
}

template <class Function, class... Operand> auto elementwise(const Operand&... operand) {
  return lazy_call(Function(), adapt<Operand...>(operand)...);
}

/// An array, or a value that can stand for every element of one.
template <class T>
concept array_operand = array_like<T> || __is_trivially_copyable(T);

template <class... T>
concept array_operands = (array_like<T> || ...) && (array_operand<T> && ...);

struct choose_element {
  template <class Then, class Else>
  auto operator()(const auto& condition, const Then& then, const Else& otherwise) const {
    if constexpr (one_of<Then, Else>) {
      return condition ? then : otherwise;
    } else {
      using common = decltype(then + otherwise);
      return condition ? common(then) : common(otherwise);
    }
  }
};

} // namespace detail

#define VKK_UNARY_OPERATOR(name, op)                                                               \
  namespace detail {                                                                               \
  struct name##_element {                                                                          \
    auto operator()(const auto& a) const -> decltype(op a) { return op a; }                        \
  };                                                                                               \
  }                                                                                                \
  template <detail::array_like A> auto operator op(const A& a) {                                   \
    return detail::lazy_call(detail::name##_element(), a);                                         \
  }

#define VKK_BINARY_OPERATOR(name, op)                                                              \
  namespace detail {                                                                               \
  struct name##_elements {                                                                         \
    auto operator()(const auto& a, const auto& b) const -> decltype(a op b) { return a op b; }     \
  };                                                                                               \
  }                                                                                                \
  template <class A, class B>                                                                      \
    requires detail::array_operands<A, B>                                                          \
  auto operator op(const A& a, const B& b) {                                                       \
    return detail::elementwise<detail::name##_elements>(a, b);                                     \
  }

#define VKK_ASSIGNING_OPERATOR(name, op)                                                           \
  VKK_BINARY_OPERATOR(name, op)                                                                    \
  template <detail::viewable A, detail::array_operand B> A operator op##=(A&& a, const B& b) {     \
    a.assign(a op b);                                                                              \
    return static_cast<A&&>(a);                                                                    \
  }

VKK_UNARY_OPERATOR(promote, +)
VKK_UNARY_OPERATOR(negate, -)
VKK_UNARY_OPERATOR(complement, ~)
VKK_UNARY_OPERATOR(logical_not, !)
VKK_ASSIGNING_OPERATOR(add, +)
VKK_ASSIGNING_OPERATOR(subtract, -)
VKK_ASSIGNING_OPERATOR(multiply, *)
VKK_ASSIGNING_OPERATOR(divide, /)
VKK_ASSIGNING_OPERATOR(modulo, %)
VKK_ASSIGNING_OPERATOR(bit_and, &)
VKK_ASSIGNING_OPERATOR(bit_or, |)
VKK_ASSIGNING_OPERATOR(bit_xor, ^)
VKK_ASSIGNING_OPERATOR(shift_left, <<)
VKK_ASSIGNING_OPERATOR(shift_right, >>)
VKK_BINARY_OPERATOR(equal, ==)
VKK_BINARY_OPERATOR(not_equal, !=)
VKK_BINARY_OPERATOR(less, <)
VKK_BINARY_OPERATOR(less_equal, <=)
VKK_BINARY_OPERATOR(greater, >)
VKK_BINARY_OPERATOR(greater_equal, >=)
VKK_BINARY_OPERATOR(logical_and, &&)
VKK_BINARY_OPERATOR(logical_or, ||)
#undef VKK_UNARY_OPERATOR
#undef VKK_BINARY_OPERATOR
#undef VKK_ASSIGNING_OPERATOR

// The call is unqualified so that an element's own namespace, such as std::complex's, is searched.
#define VKK_ARRAY_FUNCTION(name, count)                                                            \
  namespace detail {                                                                               \
  struct name##_elements {                                                                         \
    auto operator()(const auto&... x) const -> decltype(name(x...)) { return name(x...); }         \
  };                                                                                               \
  }                                                                                                \
  template <class... T>                                                                            \
    requires(sizeof...(T) == count && detail::array_operands<T...>)                                \
  auto name(const T&... operand) {                                                                 \
    return detail::elementwise<detail::name##_elements>(operand...);                               \
  }
VKK_FOR_EACH_FUNCTION(VKK_ARRAY_FUNCTION)
VKK_FOR_EACH_CLASS(VKK_ARRAY_FUNCTION)
VKK_ARRAY_FUNCTION(abs, 1)
VKK_ARRAY_FUNCTION(rsqrt, 1)
VKK_ARRAY_FUNCTION(minimum, 2)
VKK_ARRAY_FUNCTION(maximum, 2)
VKK_ARRAY_FUNCTION(clamp, 3)
VKK_ARRAY_FUNCTION(real, 1)
VKK_ARRAY_FUNCTION(imag, 1)
VKK_ARRAY_FUNCTION(conj, 1)
#undef VKK_ARRAY_FUNCTION
#undef VKK_FOR_EACH_FUNCTION
#undef VKK_FOR_EACH_CLASS

/// `condition ? then : otherwise` for each element. Both sides are computed.
template <class Condition, class Then, class Else>
auto where(const Condition& condition, const Then& then, const Else& otherwise) {
  if constexpr (detail::array_operands<Condition, Then, Else>)
    return detail::lazy_call(detail::choose_element(), condition, detail::adapt<Then, Else>(then),
                             detail::adapt<Then, Else>(otherwise));
  else
    return detail::choose_element()(condition, then, otherwise);
}

} // namespace vkk
