// Reductions of arrays: at once over everything, or lazily along an axis.
#pragma once

#include <vkk/kernel/arrays/operators.h>
#include <vkk/kernel/arrays/reduce_node.h>

namespace vkk {

template <int Axis> struct axis_t {};
/// A negative axis counts from the last.
template <int Axis> inline constexpr axis_t<Axis> axis{};

/// After an axis, leaves that axis in the result with extent 1.
inline constexpr struct keepdims_t {
} keepdims{};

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
    conditional<integer<T>, conditional<signed_integer<T> || one_of<T, bool>, long, unsigned long>,
                conditional<storage_float<T> || native_half<T>, float, T>>;

template <class T> struct sum_of : plain_reduction<total_type<T>> {
  using state = total_type<T>;
  static constexpr bool adds_reals = !integer<T>;

  static state identity() { return state(); }
  static state combine(const state& a, const state& b) {
    if constexpr (integer<T>)
      return static_cast<state>(static_cast<unsigned long>(a) + static_cast<unsigned long>(b));
    else
      return a + b;
  }
};

template <class T> struct prod_of : plain_reduction<total_type<T>> {
  using state = total_type<T>;
  static state identity() { return state(1); }
  static state combine(const state& a, const state& b) {
    if constexpr (integer<T>)
      return static_cast<state>(static_cast<unsigned long>(a) * static_cast<unsigned long>(b));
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
      constexpr auto highest = T(~0UL >> (64 - 8 * sizeof(T) + signed_integer<T>));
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
    return {order::identity(), index_t(~0UL >> (65 - 8 * sizeof(index_t)))};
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

template <template <class> class Reduction, class Array> auto reduce(const Array& array) {
  auto whole = as_expression(array).remapped(prepend_axes<1>());
  return only_element(reduce_last<Reduction, Array::rank>(whole).node());
}

template <int... Before> auto with_axis_after(const auto& array, sequence<int, Before...>) {
  return array((void(Before), slice())..., newaxis);
}

template <int Axis, int... Kept> auto with_axis_last(const auto& array, sequence<int, Kept...>) {
  return array.remapped(permute_axes<(Kept < Axis ? Kept : Kept + 1)..., Axis>());
}

template <template <class> class Reduction, class Array, int Axis, one_of<keepdims_t>... Keep>
auto reduce(const Array& array, axis_t<Axis>, Keep...) {
  constexpr int rank = Array::rank;
  constexpr bool has_axis = Axis >= -rank && Axis < rank;
  static_assert(has_axis, "the array does not have this axis");
  constexpr int reduced = !has_axis ? 0 : Axis < 0 ? Axis + rank : Axis;
  if constexpr (sizeof...(Keep) != 0)
    return reduce<Reduction>(with_axis_after(as_expression(array), indices<reduced>()),
                             axis<reduced + 1>);
  else if constexpr (rank == 1)
    return reduce<Reduction>(array);
  else
    return reduce_last<Reduction, 1>(
        with_axis_last<reduced>(as_expression(array), indices<rank - 1>()));
}

template <class Function, class Array, class... Along>
auto reduce_to_extreme(Function, Array&& array, Along... along) {
  constexpr bool is_reduction = array_like<Array> && (__is_empty(Along) && ...);
  static_assert(is_reduction, "min and max reduce one array; minimum and maximum compare two");
  if constexpr (!is_reduction)
    return 0;
  else if constexpr (one_of<Function, min_function>)
    return reduce<min_of>(keep_if_temporary(static_cast<Array&&>(array)), along...);
  else
    return reduce<max_of>(keep_if_temporary(static_cast<Array&&>(array)), along...);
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
    using total = conditional<is_signed, long, unsigned long>;
    // Narrow factors need no 64-bit multiplication.
    using narrow = conditional<signed_integer<A> || signed_integer<B>, int, unsigned>;
    using factor = conditional<sizeof(A) <= 2 && sizeof(B) <= 2, narrow, unsigned long>;
    return static_cast<total>(static_cast<factor>(a) * static_cast<factor>(b));
  }
};

} // namespace detail

#define VKK_ARRAY_REDUCTION(name)                                                                  \
  template <detail::array_like Array, class... Along>                                              \
  auto name(const Array& array, Along... along) {                                                  \
    return detail::reduce<detail::name##_of>(array, along...);                                     \
  }                                                                                                \
  VKK_KEEP_TEMPORARIES(name)
VKK_ARRAY_REDUCTION(sum)
VKK_ARRAY_REDUCTION(prod)
VKK_ARRAY_REDUCTION(mean)
VKK_ARRAY_REDUCTION(argmin)
VKK_ARRAY_REDUCTION(argmax)
VKK_ARRAY_REDUCTION(any)
VKK_ARRAY_REDUCTION(all)
#undef VKK_ARRAY_REDUCTION

/// `sum(a * b, ...)`, with products as wide as the sum. It is not a matrix product.
template <detail::array_like A, detail::array_like B, class... Along>
auto dot(const A& a, const B& b, Along... along) {
  return vkk::sum(detail::elementwise<detail::wide_product>(a, b), along...);
}
VKK_KEEP_TEMPORARIES(dot)

} // namespace vkk
