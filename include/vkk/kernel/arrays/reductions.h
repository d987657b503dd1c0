// Reductions of arrays: at once over everything, or lazily along some axes.
#pragma once

#include <vkk/kernel/arrays/axes.h>
#include <vkk/kernel/arrays/operators.h>
#include <vkk/kernel/arrays/reduce_node.h>

namespace vkk {
namespace detail {

template <class State> struct plain_reduction {
  using state = State;
  using start = convert_to<State>;
  static constexpr bool counts = false;
  static constexpr bool adds_reals = false;
  static constexpr bool needs_elements = false;
  static const auto& finish(const auto& states, index_t /*count*/) { return states; }
};

/// As in NumPy, integers are summed in 64 bits.
template <class T>
using total_type =
    conditional<integer<T>,
                conditional<signed_integer<T> || one_of<T, bool>, signed_long, unsigned_long>,
                conditional<storage_float<T> || native_half<T>, float, T>>;

template <class T> struct sum_of : plain_reduction<total_type<T>> {
  using state = total_type<T>;
  static constexpr bool adds_reals = !integer<T>;

  static state identity() { return state(); }
  static state combine(const state& a, const state& b) {
    if constexpr (integer<T>)
      return static_cast<state>(static_cast<unsigned_long>(a) + static_cast<unsigned_long>(b));
    else
      return a + b;
  }
};

template <class T> struct prod_of : plain_reduction<total_type<T>> {
  using state = total_type<T>;
  static state identity() { return state(1); }
  static state combine(const state& a, const state& b) {
    if constexpr (integer<T>)
      return static_cast<state>(static_cast<unsigned_long>(a) * static_cast<unsigned_long>(b));
    else
      return a * b;
  }
};

template <class T> struct mean_of : sum_of<conditional<integer<T>, double, T>> {
  static auto finish(const auto& sums, index_t count) { return sums / count; }
};

template <class T> struct any_of : plain_reduction<bool> {
  static bool identity() { return false; }
  static bool combine(bool a, bool b) { return a || b; }
};

template <class T> struct all_of : plain_reduction<bool> {
  static bool identity() { return true; }
  static bool combine(bool a, bool b) { return a && b; }
};

template <class T, bool Largest>
struct extreme_of : plain_reduction<conditional<storage_float<T>, float, T>> {
  static_assert(number<T>, "min, max, argmin and argmax need an array of real numbers");
  using state = conditional<storage_float<T>, float, T>;
  static constexpr bool needs_elements = true;

  static state identity() {
    if constexpr (!integer<T>) {
      return state(Largest ? -__builtin_inff() : __builtin_inff());
    } else {
      constexpr auto highest = T(~unsigned_long(0) >> (64 - 8 * sizeof(T) + signed_integer<T>));
      return !Largest ? highest : signed_integer<T> ? T(-1 - highest) : T(0);
    }
  }
  /// Whether `a` wins over `b`. A NaN wins over any number.
  static bool beats(state a, state b) { return !(Largest ? a <= b : a >= b) && b == b; }
  static state combine(state a, state b) { return (Largest ? a >= b : a <= b) || a != a ? a : b; }
};

template <class T, bool Largest> struct position_of {
  using order = extreme_of<T, Largest>;
  struct state {
    typename order::state value;
    index_t position;
  };
  struct start {
    state operator()(const T& value, index_t position) const { return {value, position}; }
  };
  static constexpr bool counts = true;
  static constexpr bool adds_reals = false;
  static constexpr bool needs_elements = true;

  static state identity() {
    return {order::identity(), index_t(~unsigned_long(0) >> (65 - 8 * sizeof(index_t)))};
  }
  /// The first of equals wins.
  static state combine(state a, state b) {
    bool keeps_first =
        a.position < b.position ? !order::beats(b.value, a.value) : order::beats(a.value, b.value);
    return {keeps_first ? a.value : b.value, keeps_first ? a.position : b.position};
  }
  static auto finish(const auto& states, index_t /*count*/) {
    return lazy_call([](const state& best) { return best.position; }, states);
  }
};

template <class T> using min_of = extreme_of<T, false>;
template <class T> using max_of = extreme_of<T, true>;
template <class T> using argmin_of = position_of<T, false>;
template <class T> using argmax_of = position_of<T, true>;

/// Reduces the last `Count` axes; at least one other is left.
template <template <class> class Reduction, int Count, class Node, int Rank>
auto reduce_last(const expression<Node, Rank>& array) {
  using how = Reduction<typename Node::value_type>;
  return [&]<int... Outer, int... Inner>(sequence<int, Outer...>, sequence<int, Inner...>) {
    const auto& extents = array.extents();
    reduce_node<how, Node, Count> node{array.node(), {extents[Rank - Count + Inner]...}};
    if (how::needs_elements && ((node.extents[Inner] == 0) | ...))
      builtin::fault("an empty array has no minimum or maximum");
    return how::finish(make_expression(node, {extents[Outer]...}), (node.extents[Inner] * ...));
  }(indices<Rank - Count>(), indices<Count>());
}

/// Stands for an argument that its function has dealt with.
struct no_option {};

template <int Rank, class Option> consteval axis_set named_axes(Option option) {
  if constexpr (is_axis<Option>)
    return set_of<Rank>(option);
  else
    return 0;
}

/// `along` is what the user wrote after the array: axes, `keepdims`, both or neither. Calls
/// `reduce_last(expression, indices<Count>())` with the axes to reduce put last.
template <class Array, class... Along>
auto reduce_along(const auto& reduce_last, const Array& array, Along... /*along*/) {
  static_assert(((is_axis<Along> || one_of<Along, keepdims_t, no_option>) && ...) &&
                    (0 + ... + is_axis<Along>) <= 1,
                "name the axes of a reduction once, as in sum(a, axis<0, 2>, keepdims)");
  constexpr axis_set named = (0U | ... | named_axes<Array::rank>(Along()));
  constexpr axis_set set = named == 0 ? all_axes<Array::rank> : named;
  constexpr bool keeps = (one_of<Along, keepdims_t> || ...);
  constexpr indices<__builtin_popcount(set)> count;
  if constexpr (!keeps && set == all_axes<Array::rank>)
    return only_element(
        reduce_last(as_expression(array).remapped(prepend_axes<1>()), count).node());
  else
    return reduce_last(with_axes_last<set, keeps>(as_expression(array)), count);
}

template <template <class> class Reduction> struct last_axes_reducer {
  template <int... Inner> auto operator()(const auto& array, sequence<int, Inner...>) const {
    return reduce_last<Reduction, sizeof...(Inner)>(array);
  }
};

template <template <class> class Reduction> auto reduce(const auto& array, auto... along) {
  return reduce_along(last_axes_reducer<Reduction>(), array, along...);
}

template <class Function, class Array, class... Along>
auto reduce_to_extreme(Function, Array&& array, Along... along) {
  constexpr bool is_reduction = array_like<Array> && (__is_empty(Along) && ...);
  static_assert(is_reduction, "min and max reduce one array; minimum and maximum compare two");
  if constexpr (!is_reduction)
    return 0;
  else if constexpr (one_of<Function, min_function>)
    return detail::reduce<min_of>(keep_if_temporary(static_cast<Array&&>(array)), along...);
  else
    return detail::reduce<max_of>(keep_if_temporary(static_cast<Array&&>(array)), along...);
}

/// A term of `dot`, made in a type as wide as their sum's.
struct wide_product {
  template <class A, class B>
  auto operator()(const A& a, const B& b) const -> total_type<decltype(multiply_elements()(a, b))>
    requires(!(integer<A> && integer<B>))
  {
    if constexpr (native_half<decltype(multiply_elements()(a, b))>)
      return static_cast<float>(a) * static_cast<float>(b);
    else
      return multiply_elements()(a, b);
  }
  template <integer A, integer B> auto operator()(A a, B b) const {
    constexpr bool is_signed = mixes_signs<A, B>
                                   ? sizeof(a * b) == 4 && (signed_integer<A> || signed_integer<B>)
                                   : signed_integer<decltype(a * b)>;
    using total = conditional<is_signed, signed_long, unsigned_long>;
    // Narrow factors need no 64-bit multiplication.
    using narrow = conditional<signed_integer<A> || signed_integer<B>, int, unsigned>;
    using factor = conditional<sizeof(A) <= 2 && sizeof(B) <= 2, narrow, unsigned_long>;
    return static_cast<total>(static_cast<factor>(a) * static_cast<factor>(b));
  }
};

} // namespace detail

#define VKK_ARRAY_REDUCTION(name)                                                                  \
  template <detail::array_like Array, class... Along>                                              \
  auto name(const Array& array, Along... along) {                                                  \
    return detail::reduce<detail::name##_of>(array, along...);                                     \
  }                                                                                                \
  template <detail::array_like Array, detail::index_like Axis, class... Rest>                      \
  int name(const Array&, Axis, Rest...)                                                            \
      VKK_MISTAKE("write " #name "(a, axis<1>) for " #name "(a, 1)");                              \
  VKK_KEEP_TEMPORARIES(name)
VKK_ARRAY_REDUCTION(sum)
VKK_ARRAY_REDUCTION(prod)
VKK_ARRAY_REDUCTION(mean)
VKK_ARRAY_REDUCTION(argmin)
VKK_ARRAY_REDUCTION(argmax)
VKK_ARRAY_REDUCTION(any)
VKK_ARRAY_REDUCTION(all)
#undef VKK_ARRAY_REDUCTION

#ifdef __VKKC__
#define VKK_WARN_OF_MATRICES                                                                       \
  __attribute__((                                                                                  \
      diagnose_if(detail::rank_of<A> == 2 && detail::rank_of<B> == 2 && sizeof...(Along) == 0,     \
                  "dot of two matrices is sum(a * b); write matmul(a, b), from <vkk/arrays.h>, "   \
                  "for their product, or dot(a, b, axis<0, 1>) to keep this meaning",              \
                  "warning")))
#else
#define VKK_WARN_OF_MATRICES
#endif

/// `sum(a * b, ...)`, with products as wide as the sum. It is not a matrix product.
template <detail::array_like A, detail::array_like B, class... Along>
auto dot(const A& a, const B& b, Along... along) VKK_WARN_OF_MATRICES {
  return vkk::sum(detail::elementwise<detail::wide_product>(a, b), along...);
}
VKK_KEEP_TEMPORARIES(dot)
#undef VKK_WARN_OF_MATRICES

} // namespace vkk
