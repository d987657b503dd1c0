// The node that reads another tree at computed indices.
#pragma once

#include <vkk/kernel.h>

namespace vkk::detail {

template <class Elements, class Numbers, class... Index> struct gather_node;

/// `elements` has one more axis for each index, after those in scope, and `extents` are theirs.
template <class Elements, class... Index>
auto make_gather_node(const Elements& elements, const index_t (&extents)[sizeof...(Index)],
                      const Index&... index) {
  return [&]<int... Axis>(sequence<int, Axis...> numbers) {
    return gather_node<Elements, decltype(numbers), Index...>{
        {index}..., elements, {extents[Axis]...}};
  }(indices<sizeof...(Index)>());
}

template <class Elements, int... Axis, class... Index>
struct gather_node<Elements, sequence<int, Axis...>, Index...> : numbered<Axis, Index>... {
  using value_type = typename Elements::value_type;
  static constexpr bool reduces = (Elements::reduces || ... || Index::reduces);
  Elements elements;
  index_t extents[sizeof...(Axis)];

  value_type at(auto... outer) const {
    return elements.at(outer..., this->numbered<Axis, Index>::node.at(outer...)...);
  }
  auto for_row(auto... outer) const {
    return make_gather_node(elements, extents,
                            this->numbered<Axis, Index>::node.for_row(outer...)...);
  }
  auto remapped(const auto& outer, const auto& change) const {
    return make_gather_node(elements.remapped(outer, change), extents,
                            this->numbered<Axis, Index>::node.remapped(outer, change)...);
  }
  void for_each_load(const auto& visit, auto... outer) const {
    (this->numbered<Axis, Index>::node.for_each_load(visit, outer...), ...);
    elements.for_each_load(visit, outer..., extents[Axis]...);
  }
  void for_each_read(const auto& visit, auto... outer) const {
    (this->numbered<Axis, Index>::node.for_each_read(visit, outer...), ...);
    elements.for_each_read(visit, outer..., this->numbered<Axis, Index>::node.at(outer...)...);
  }
#ifdef __VKKC__
  template <int Depth> builtin::array_node describe() const {
    return builtin::array_gather(sizeof(value_type), alignof(value_type),
                                 elements.template describe<Depth + int(sizeof...(Axis))>(),
                                 this->numbered<Axis, Index>::node.template describe<Depth>()...,
                                 extents[Axis]...);
  }
#endif
};

template <class Elements, class Numbers, class... Index>
inline constexpr bool has_callable<gather_node<Elements, Numbers, Index...>> =
    (int(has_callable<Elements>) + ... + int(has_callable<Index>)) > 0;

/// Reads the last axes of `elements` at the indices, which must be in bounds. Those arrays have the
/// result's shape, and the other axes of `elements` broadcast to it.
template <class Node, int Total, class First, class... Rest>
auto gather(const expression<Node, Total>& elements, const First& first, const Rest&... rest) {
  return [&]<int... Inner>(sequence<int, Inner...>) {
    const index_t extents[] = {elements.extents()[First::rank + Inner]...};
    return make_expression(make_gather_node(elements.node(), extents, first.node(), rest.node()...),
                           first.extents());
  }(indices<Total - First::rank>());
}

} // namespace vkk::detail
