// reduce, with a function of the user's.
#pragma once

#include <vkk/kernel.h>

namespace vkk {
namespace detail {

template <class T> struct bytes_of {
  alignas(T) unsigned char bytes[sizeof(T)];
};

/// Pointers and references are what a constant expression cannot make from bytes.
template <class Function>
concept captures_only_values = __is_empty(Function) || requires {
  typename sequence<bool, (__builtin_bit_cast(Function, bytes_of<Function>{}), true)>;
};

/// A reduction's combining function has no closure and its identity is a constant. So each partial
/// result carries what `Function` captures, and says whether it has any elements.
template <class T, class Function> struct user_reduction {
  static constexpr bool counts = false;
  static constexpr bool adds_reals = true;

  struct nothing {};
  struct state {
    T value;
    int has_elements; // A byte would leave padding, which keeps the state out of registers.
    [[no_unique_address]] conditional<__is_empty(Function), nothing, bytes_of<Function>> captures;
  };
  using start = convert_to<state>;

  static state identity() { return {}; }
  static state combine(const state& a, const state& b) {
    if (!a.has_elements || !b.has_elements)
      return a.has_elements ? a : b;
    bytes_of<Function> function{};
    if constexpr (!__is_empty(Function))
      function = a.captures;
    return {static_cast<T>(__builtin_bit_cast(Function, function)(a.value, b.value)), true,
            a.captures};
  }

  struct from_element {
    Function function;

    state operator()(const auto& element) const {
      if constexpr (__is_empty(Function))
        return {static_cast<T>(element), true, {}};
      else
        return {static_cast<T>(element), true, __builtin_bit_cast(bytes_of<Function>, function)};
    }
  };

  struct to_result {
    Function function;
    T initial;

    T operator()(const state& total) const {
      return total.has_elements ? static_cast<T>(function(initial, total.value)) : initial;
    }
  };
};

template <class T, class Function> struct user_reducer {
  using how = user_reduction<T, Function>;
  Function function;
  T initial;

  template <class Node, int Rank, int... Inner>
  auto operator()(const expression<Node, Rank>& array, sequence<int, Inner...>) const {
    constexpr int count = sizeof...(Inner);
    const auto& extents = array.extents();
    auto states = make_map_node(typename how::from_element{function}, array.node());
    reduce_node<how, decltype(states), count> totals{states, {extents[Rank - count + Inner]...}};
    return [&]<int... Outer>(sequence<int, Outer...>) {
      return make_expression(make_map_node(typename how::to_result{function, initial}, totals),
                             {extents[Outer]...});
    }(indices<Rank - count>());
  }
};

} // namespace detail

/// Combines `identity` and the elements with `function`, which must be associative and commutative.
template <class Function, detail::array_like Array, class Identity, class... Along>
auto reduce(Function function, const Array& array, const Identity& identity, Along... along) {
  using namespace detail;
  using result = plain<decltype(function(identity, some<element_type<Array>>()))>;
#ifdef __VKKC__
  static_assert(captures_only_values<Function>,
                "the function of reduce must be a lambda or object that holds only numbers; "
                "capture with [=]");
#endif
  return reduce_along(user_reducer<result, Function>{function, static_cast<result>(identity)},
                      array, along...);
}
VKK_KEEP_TEMPORARIES(reduce)

} // namespace vkk
