// The node that an array kernel stores whole, just before each statement that reads it. Overlapping
// windows would otherwise have a reduction beneath them computed once for each window.
#pragma once

#include <vkk/arrays/reshape.h>
#include <vkk/arrays/temporary.h>

namespace vkk::detail {

/// `source` keeps its own axes. Slicing changes only `place`, a row-major position in it.
template <class Node, int Rank, int Depth> struct stored_node {
  using value_type = typename Node::value_type;
  static constexpr bool reduces = Node::reduces;
  expression<Node, Rank> source;
  position_node<Depth> place;

  value_type at(auto... index) const {
    return at_place([&](auto... own) { return source.node().at(own...); }, place.at(index...));
  }
  stored_node for_row(auto...) const { return *this; }
  auto remapped(const auto& extents, const auto& change) const {
    auto moved = place.remapped(extents, change);
    return stored_node<Node, Rank, sizeof(moved.strides) / sizeof(index_t)>{source, moved};
  }
  void for_each_load(const auto& visit, auto... extent) const {
    place.for_each_load(visit, extent...);
    auto after_outer_axes = [&](const auto& load) { visit(prepend_axes<Depth>()(load)); };
    [&]<int... Axis>(sequence<int, Axis...>) {
      source.node().for_each_load(after_outer_axes, source.extents()[Axis]...);
    }(indices<Rank>());
  }
  void for_each_read(const auto& visit, auto... index) const {
    at_place([&](auto... own) { source.node().for_each_read(visit, own...); }, place.at(index...));
  }
#ifdef __VKKC__
  template <int> builtin::array_node describe() const {
    return [&]<int... Axis>(sequence<int, Axis...>) {
      load_node<value_type, Depth> load{vkk::eval(source).data() + place.offset,
                                        {place.strides[Axis] * element_units<value_type>...}};
      return load.template describe<Depth>();
    }(indices<Depth>());
  }
#endif

  auto at_place(const auto& use, index_t flat) const {
    return [&]<int... Axis>(sequence<int, Axis...>) {
      return use(unravel_along<Axis>(source.extents())(flat)...);
    }(indices<Rank>());
  }
};

template <class Node, int Rank, int Depth>
inline constexpr bool has_callable<stored_node<Node, Rank, Depth>> = has_callable<Node>;

/// Whether it has a reduction that is not yet stored.
template <class Array> inline constexpr bool is_worth_storing = false;
template <class Node, int Rank>
inline constexpr bool is_worth_storing<expression<Node, Rank>> = Node::reduces;
template <class Node, int Own, int Rank>
inline constexpr bool is_worth_storing<expression<stored_node<Node, Own, Rank>, Rank>> = false;

template <class Node, int Rank> auto stored(const expression<Node, Rank>& array) {
  auto places = positions(row_major_order(array.extents()));
  return make_expression(stored_node<Node, Rank, Rank>{array, places.node()}, array.extents());
}

} // namespace vkk::detail
