// The node whose element is a linear function of its indices. Every generator starts from one.
#pragma once

#include <vkk/kernel.h>

namespace vkk::detail {

/// Stands where a mapping has its pointer, so that positions are sliced by the code for loads.
struct position {
  index_t value;
};

constexpr position advance_units(position start, index_t units) { return {start.value + units}; }

template <int Rank, int... Axis> struct mapping<position, Rank, strided, sequence<int, Axis...>> {
  position data;
  index_t extents[Rank];
  index_t strides[Rank];

  static mapping starting_at(position first) { return {first, {0 * Axis...}, {0 * Axis...}}; }
};

template <int Rank> using position_mapping = mapping<position, Rank, strided>;

struct add_offset {
  index_t offset;
  index_t operator()(index_t sum) const { return sum + offset; }
};

template <int Depth, class = indices<Depth>> struct position_node;

/// As in a load, the stride is 0 along an axis that may be broadcast.
template <int Depth, int... Axis> struct position_node<Depth, sequence<int, Axis...>> {
  using value_type = index_t;
  static constexpr bool reduces = false;
  index_t offset;
  index_t strides[Depth];

  index_t at(auto... index) const { return (offset + ... + (index * strides[Axis])); }
  position_node for_row(auto...) const { return *this; }

  template <int Rank> auto remapped(const index_t (&extents)[Rank], const auto& change) const {
    auto outer = [&]<int... Old>(sequence<int, Old...>) {
      return change(position_mapping<Rank>{{offset}, {extents[Old]...}, {strides[Old]...}});
    }(indices<Rank>());
    constexpr int new_rank = sizeof(outer.extents) / sizeof(index_t);
    return [&]<int... New, int... Inner>(sequence<int, New...>, sequence<int, Inner...>) {
      return position_node<new_rank + Depth - Rank>{
          outer.data.value, {outer.strides[New]..., strides[Rank + Inner]...}};
    }(indices<new_rank>(), indices<Depth - Rank>());
  }

  /// As a load of no elements: it overlaps nothing, but its strides show where it varies.
  void for_each_load(const auto& visit, auto...) const {
    visit(mapping<const char, Depth, strided>{nullptr, {0 * Axis...}, {strides[Axis]...}});
  }
  void for_each_read(const auto&, auto...) const {}
#ifdef __VKKC__
  template <int> builtin::array_node describe() const {
    return describe_map<index_t, index_t>(
        add_offset{offset},
        builtin::array_position(sizeof(index_t), alignof(index_t), strides[Axis]...));
  }
#endif
};

template <int Rank, int... Axis>
auto positions(const mapping<position, Rank, strided, sequence<int, Axis...>>& all) {
  return make_expression(
      position_node<Rank>{all.data.value,
                          {builtin::stretchable(all.strides[Axis], all.extents[Axis])...}},
      all.extents);
}

/// Each element's index along one axis, plus `offset`.
template <int Along, int Rank>
auto coordinates(const index_t (&extents)[Rank], index_t offset = 0) {
  return [&]<int... Axis>(sequence<int, Axis...>) {
    index_t step = builtin::stretchable(1, extents[Along]);
    return make_expression(position_node<Rank>{offset, {(Axis == Along ? step : 0)...}}, extents);
  }(indices<Rank>());
}

template <int Rank> position_mapping<Rank> row_major_order(const index_t (&extents)[Rank]) {
  return [&]<int... Axis>(sequence<int, Axis...>) {
    mapping<const char, Rank, row_major> dense{nullptr, {extents[Axis]...}};
    return position_mapping<Rank>{{0}, {extents[Axis]...}, {dense.stride(Axis)...}};
  }(indices<Rank>());
}

/// `function` of each element. The arrays have one shape, so there is nothing to broadcast.
template <class First>
auto map_alike(const auto& function, const First& first, const auto&... rest) {
  return make_expression(make_map_node(function, first.node(), rest.node()...), first.extents());
}

} // namespace vkk::detail
