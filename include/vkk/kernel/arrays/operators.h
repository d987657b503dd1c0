// Operators that work element by element, and give an expression.
#pragma once

#include <vkk/kernel/arrays/promotion.h>

namespace vkk {
namespace detail {

/// `+`, `-` or `*`. Integers wrap, as in NumPy, where C++ leaves overflow undefined.
template <class Operator> struct wrapping {
  template <class... T>
  auto operator()(const T&... x) const -> decltype(Operator()(x...))
    requires(!(is_exact<T> || ...))
  {
    using result = decltype(Operator()(x...));
    if constexpr ((index_like<T> && ...) && integer<result>)
      return static_cast<result>(Operator()(static_cast<word_for<result>>(+x)...));
    else
      return Operator()(x...);
  }
  template <class... T>
    requires(is_exact<T> || ...)
  auto operator()(const T&... x) const {
    using result = exact<double, decltype((typename parts_of<T>::whole() + ...))>;
    double estimate = Operator()(static_cast<double>(x)...);
    bool are_whole = ((__builtin_trunc(static_cast<double>(x)) == static_cast<double>(x)) && ...);
    return are_whole ? result::from_estimate(estimate, Operator()(static_cast<unsigned_long>(x)...))
                     : result{estimate, 0};
  }
};

/// As in NumPy, a count that is negative or too large shifts every bit out.
template <class Operator> struct shifting {
  template <class A, class B>
  auto operator()(const A& a, const B& count) const -> decltype(Operator()(a, count)) {
    if constexpr (index_like<A> && index_like<B>) {
      constexpr unsigned width = 8 * sizeof(+a);
      if (static_cast<word_for<decltype(+count)>>(+count) >= width)
        return Operator()(Operator()(a, width - 1), 1);
    }
    return Operator()(a, count);
  }
};

/// Masks give a mask, so that `~` of the result is still its opposite.
template <class Operator> struct keeping_masks : Operator {
  template <class A, class B>
  auto operator()(const A& a, const B& b) const
      -> conditional<one_of<A, bool> && one_of<B, bool>, bool, decltype(Operator()(a, b))> {
    return Operator()(a, b);
  }
};

struct complement_element {
  template <class T>
  auto operator()(const T& a) const -> decltype(~a)
    requires(!one_of<T, bool>)
  {
    return ~a;
  }
  template <one_of<bool> T> bool operator()(T a) const { return !a; }
};

#define VKK_UNARY_FUNCTOR(name, op)                                                                \
  struct name {                                                                                    \
    auto operator()(const auto& a) const -> decltype(op a) { return op a; }                        \
  };
#define VKK_BINARY_FUNCTOR(name, op)                                                               \
  struct name {                                                                                    \
    auto operator()(const auto& a, const auto& b) const -> decltype(a op b) { return a op b; }     \
  };
VKK_UNARY_FUNCTOR(promote_operator, +)
VKK_UNARY_FUNCTOR(negate_operator, -)
VKK_UNARY_FUNCTOR(logical_not_operator, !)
VKK_BINARY_FUNCTOR(add_operator, +)
VKK_BINARY_FUNCTOR(subtract_operator, -)
VKK_BINARY_FUNCTOR(multiply_operator, *)
VKK_BINARY_FUNCTOR(divide_operator, /)
VKK_BINARY_FUNCTOR(modulo_operator, %)
VKK_BINARY_FUNCTOR(bit_and_operator, &)
VKK_BINARY_FUNCTOR(bit_or_operator, |)
VKK_BINARY_FUNCTOR(bit_xor_operator, ^)
VKK_BINARY_FUNCTOR(shift_left_operator, <<)
VKK_BINARY_FUNCTOR(shift_right_operator, >>)
VKK_BINARY_FUNCTOR(equal_operator, ==)
VKK_BINARY_FUNCTOR(not_equal_operator, !=)
VKK_BINARY_FUNCTOR(less_operator, <)
VKK_BINARY_FUNCTOR(less_equal_operator, <=)
VKK_BINARY_FUNCTOR(greater_operator, >)
VKK_BINARY_FUNCTOR(greater_equal_operator, >=)
VKK_BINARY_FUNCTOR(logical_and_operator, &&)
VKK_BINARY_FUNCTOR(logical_or_operator, ||)
#undef VKK_UNARY_FUNCTOR
#undef VKK_BINARY_FUNCTOR

using multiply_elements = keeping_masks<wrapping<multiply_operator>>;

/// An array of doubles that were computed from integers alone, such as their powers.
template <class Operand>
concept whole_doubles = keeps_exact<Operand> && one_of<element_type<Operand>, double>;

template <class... Operand>
concept stays_whole = (whole_doubles<Operand> || ...) &&
                      ((whole_doubles<Operand> || integer<element_type<Operand>>) && ...);

template <class Function, class... Operand> auto calculate(const Operand&... operand) {
  if constexpr (stays_whole<Operand...>)
    return with_rounding(lazy_call(Function(), without_rounding(operand)...));
  else
    return elementwise<Function>(operand...);
}

template <class Operand> decltype(auto) whole_doubles_to_integers(const Operand& operand) {
  if constexpr (whole_doubles<Operand>)
    return vkk::cast<typename decltype(without_rounding(operand))::value_type::whole>(operand);
  else
    return operand;
}

/// For the operators that have no meaning for floats.
template <class Function, class... Operand> auto on_integers(const Operand&... operand) {
  return elementwise<Function>(whole_doubles_to_integers(operand)...);
}

template <class Relation, class A, class B> auto compare(const A& a, const B& b) {
  return exact_elementwise<purpose::compare, compare_values<Relation>>(a, b);
}

} // namespace detail

#ifdef __VKKC__
#define VKK_WARN_OF_LOST_SIGN                                                                      \
  __attribute__((diagnose_if(detail::loses_sign<detail::plain<A>, B>,                              \
                             "this converts an array's signed elements to unsigned, so negative "  \
                             "values wrap; use vkk::cast to say which type is meant",              \
                             "warning")))
#else
#define VKK_WARN_OF_LOST_SIGN
#endif
#define VKK_NO_WARNING

#define VKK_UNARY_OPERATOR(op, ...)                                                                \
  template <detail::array_like A> auto operator op(const A& a) { return __VA_ARGS__(a); }          \
  VKK_KEEP_UNARY_TEMPORARY(op)

#define VKK_BINARY_OPERATOR(op, warning, ...)                                                      \
  template <class A, class B>                                                                      \
    requires detail::array_operands<A, B>                                                          \
  auto operator op(const A& a, const B& b) warning {                                               \
    return __VA_ARGS__(a, b);                                                                      \
  }                                                                                                \
  VKK_KEEP_BINARY_TEMPORARIES(op)

#define VKK_ASSIGNING_OPERATOR(op, warning, ...)                                                   \
  VKK_BINARY_OPERATOR(op, warning, __VA_ARGS__)                                                    \
  template <detail::viewable A, detail::array_operand B>                                           \
  A operator op##=(A&& a, const B& b) warning {                                                    \
    a.assign(__VA_ARGS__(a, b));                                                                   \
    return static_cast<A&&>(a);                                                                    \
  }

#define VKK_ARITHMETIC(op, how, ...)                                                               \
  VKK_ASSIGNING_OPERATOR(op, VKK_WARN_OF_LOST_SIGN, detail::how<__VA_ARGS__>)
#define VKK_BITWISE(op, kind, name)                                                                \
  VKK_ASSIGNING_OPERATOR(op, VKK_NO_WARNING,                                                       \
                         detail::on_integers<detail::kind<detail::name##_operator>>)
#define VKK_COMPARISON(op, name)                                                                   \
  VKK_BINARY_OPERATOR(op, VKK_NO_WARNING, detail::compare<detail::name##_operator>)

VKK_UNARY_OPERATOR(+, detail::calculate<detail::wrapping<detail::promote_operator>>)
VKK_UNARY_OPERATOR(-, detail::calculate<detail::wrapping<detail::negate_operator>>)
VKK_UNARY_OPERATOR(~, detail::on_integers<detail::complement_element>)
VKK_UNARY_OPERATOR(!, detail::elementwise<detail::logical_not_operator>)
VKK_ARITHMETIC(+, calculate, detail::wrapping<detail::add_operator>)
VKK_ARITHMETIC(-, calculate, detail::wrapping<detail::subtract_operator>)
VKK_ARITHMETIC(*, calculate, detail::multiply_elements)
VKK_ARITHMETIC(/, elementwise, detail::divide_operator)
VKK_ARITHMETIC(%, on_integers, detail::modulo_operator)
VKK_BITWISE(&, keeping_masks, bit_and)
VKK_BITWISE(|, keeping_masks, bit_or)
VKK_BITWISE(^, keeping_masks, bit_xor)
VKK_BITWISE(<<, shifting, shift_left)
VKK_BITWISE(>>, shifting, shift_right)
VKK_COMPARISON(==, equal)
VKK_COMPARISON(!=, not_equal)
VKK_COMPARISON(<, less)
VKK_COMPARISON(<=, less_equal)
VKK_COMPARISON(>, greater)
VKK_COMPARISON(>=, greater_equal)
VKK_BINARY_OPERATOR(&&, VKK_NO_WARNING, detail::elementwise<detail::logical_and_operator>)
VKK_BINARY_OPERATOR(||, VKK_NO_WARNING, detail::elementwise<detail::logical_or_operator>)
#undef VKK_WARN_OF_LOST_SIGN
#undef VKK_NO_WARNING
#undef VKK_UNARY_OPERATOR
#undef VKK_BINARY_OPERATOR
#undef VKK_ASSIGNING_OPERATOR
#undef VKK_ARITHMETIC
#undef VKK_BITWISE
#undef VKK_COMPARISON

} // namespace vkk
