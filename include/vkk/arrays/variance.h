// var and stddev. As in NumPy, one pass finds the mean and a second adds the squared deviations.
#pragma once

#include <vkk/kernel.h>

namespace vkk {

/// As an argument of `var` or `stddev`, `ddof(1)` divides by one less than the count.
struct ddof {
  constexpr explicit ddof(index_t value) : value(value) {}
  index_t value;
};

namespace detail {

template <class T> struct real_part {
  using type = T;
};
template <complex_like T> struct real_part<T> {
  using type = typename T::value_type;
};

template <class Total> struct squared_deviation {
  using real = typename real_part<Total>::type;

  real operator()(const auto& element, const Total& mean) const {
    Total deviation = static_cast<Total>(element) - mean;
    if constexpr (complex_like<Total>)
      return deviation.real() * deviation.real() + deviation.imag() * deviation.imag();
    else
      return deviation * deviation;
  }
};

/// The sum of the squared deviations over the last `Count` axes of `Node`. The same tree of plain
/// nodes would have one invocation find the mean again for every row of those axes.
template <class Node, int Count, class = indices<Count>> struct deviations_node;

template <class Node, int Count, int... Axis>
struct deviations_node<Node, Count, sequence<int, Axis...>> {
  using averaging = mean_of<typename Node::value_type>;
  using total = typename averaging::state;
  using value_type = typename real_part<total>::type;
  static constexpr bool reduces = true;
  reduce_node<averaging, Node, Count> sum;

  value_type at(auto... outer) const {
    total mean = sum.at(outer...) / static_cast<value_type>((sum.extents[Axis] * ...));
    return around(value_node<total>{mean}).at(outer...);
  }
  row_reduction<deviations_node> for_row(auto... index) const {
    constexpr int last = sizeof...(index) - 1;
    bool is_uniform = true;
    for_each_load([&](const auto& load) { is_uniform &= load.strides[last] == 0; }, index...);
    return {*this, is_uniform, is_uniform ? at(index...) : value_type()};
  }
  auto remapped(const auto& outer, const auto& change) const {
    auto changed = sum.remapped(outer, change);
    return deviations_node<decltype(changed.elements), Count>{changed};
  }
  void for_each_load(const auto& visit, auto... outer) const { sum.for_each_load(visit, outer...); }
  void for_each_read(const auto& visit, auto... outer) const { sum.for_each_read(visit, outer...); }

#ifdef __VKKC__
  /// The same nodes as `mean` makes, so that a kernel which has both finds the mean once.
  template <int Depth> builtin::array_node describe() const {
    return [&]<int... Outer>(sequence<int, Outer...>) {
      // Inserting axes does not depend on the extents.
      auto sums = make_expression(sum, {index_t(0 * Outer)...})
                      .remapped(arrange_axes<Outer..., (new_axis + 0 * Axis)...>());
      auto count = value_node<value_type>{static_cast<value_type>((sum.extents[Axis] * ...))};
      return around(make_map_node(divide_operator(), sums.node(), count))
          .template describe<Depth>();
    }(indices<Depth>());
  }
#endif

  auto around(const auto& mean) const {
    auto squares = make_map_node(squared_deviation<total>(), sum.elements, mean);
    return reduce_node<sum_of<value_type>, decltype(squares), Count>{squares,
                                                                     {sum.extents[Axis]...}};
  }
};

template <class Node, int Count, class Axes>
inline constexpr bool has_callable<deviations_node<Node, Count, Axes>> = has_callable<Node>;

template <bool TakesRoot> struct variance_reducer {
  index_t lost_freedom;

  template <class Node, int Rank, int... Inner>
  auto operator()(const expression<Node, Rank>& array, sequence<int, Inner...>) const {
    constexpr int count = sizeof...(Inner);
    const auto& extents = array.extents();
    deviations_node<Node, count> node{{array.node(), {extents[Rank - count + Inner]...}}};
    index_t freedom = (node.sum.extents[Inner] * ...) - lost_freedom;
    auto variance = [&]<int... Outer>(sequence<int, Outer...>) {
      return make_expression(node, {extents[Outer]...}) / (freedom > 0 ? freedom : 0);
    }(indices<Rank - count>());
    if constexpr (TakesRoot)
      return vkk::sqrt(variance);
    else
      return variance;
  }
};

template <class Option> index_t lost_freedom(const Option& option) {
  if constexpr (one_of<Option, ddof>)
    return option.value;
  else
    return 0;
}

template <class Option> auto without_ddof(const Option& option) {
  if constexpr (one_of<Option, ddof>)
    return no_option();
  else
    return option;
}

} // namespace detail

#define VKK_SPREAD(name, takes_root)                                                               \
  template <detail::array_like Array, class... Option>                                             \
  auto name(const Array& array, Option... option) {                                                \
    detail::variance_reducer<takes_root> reducer{(0 + ... + detail::lost_freedom(option))};        \
    return detail::reduce_along(reducer, array, detail::without_ddof(option)...);                  \
  }                                                                                                \
  template <detail::array_like Array, detail::index_like Axis, class... Rest>                      \
  int name(const Array&, Axis, Rest...)                                                            \
      VKK_MISTAKE("write " #name "(a, axis<1>) for an axis, and " #name "(a, ddof(1)) for ddof");  \
  VKK_KEEP_TEMPORARIES(name)
VKK_SPREAD(var, false)
VKK_SPREAD(stddev, true)
#undef VKK_SPREAD

} // namespace vkk
