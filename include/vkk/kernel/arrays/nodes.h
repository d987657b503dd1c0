// The nodes of an expression's tree. All the nodes of one tree are indexed by the same axes, and a
// reduction adds its own after them; so slicing or broadcasting a tree changes only its loads.
//
// A node has:
//   at(index...)                   its element
//   remapped(extents, change)      a copy whose loads have been through `change`, which takes and
//                                  gives a strided mapping of the outer axes
//   for_each_load(visit, extent...)  visits each load's mapping
//   for_each_read(visit, index...)   visits the address of each element that `at` would read
//   for_row(index...)              a tree for the row that starts there, in which each reduction
//                                  that is the same throughout the row is already computed
//   describe<Depth>()              itself, for the compiler; `Depth` axes are in scope
#pragma once

#include <vkk/kernel/arrays/builtins.h>
#include <vkk/kernel/mapping.h>

namespace vkk::detail {

template <class T> const T& some();

/// Calls `visit(position, index...)` in row-major order, where `position` counts the calls so far.
template <int Rank, class Visit, class... Index>
constexpr void for_each_index(const index_t (&extents)[Rank], Visit&& visit, index_t position = 0,
                              Index... outer) {
  constexpr int axis = sizeof...(Index);
  if constexpr (axis == Rank)
    visit(position, outer...);
  else
    for (index_t index = 0; index < extents[axis]; ++index)
      for_each_index(extents, visit, position * extents[axis] + index, outer..., index);
}

/// Calls `visit(position, element, index...)` for each point of the last `Rank` axes of `node`.
template <int Axis = 0, int Rank, class Node>
void for_each_element(const Node& node, const index_t (&extents)[Rank], const auto& visit,
                      index_t position, auto... outer) {
  if constexpr (Axis + 1 < Rank) {
    for (index_t index = 0; index < extents[Axis]; ++index)
      for_each_element<Axis + 1>(node, extents, visit, position * extents[Axis] + index, outer...,
                                 index);
  } else if (extents[Axis] > 0) {
    auto row = node.for_row(outer..., index_t(0));
    for (index_t index = 0; index < extents[Axis]; ++index)
      visit(position * extents[Axis] + index, row.at(outer..., index), outer..., index);
  }
}

#ifdef __VKKC__
template <class T> builtin::array_node describe_value(const T& value) {
  static_assert(__is_trivially_constructible(T, const T&),
                "the values and callables in an expression must be trivially copyable");
  if constexpr (__is_empty(T)) {
    return builtin::array_value(1, 1);
  } else {
    using word = conditional<alignof(T) < 8, unsigned, unsigned_long>;
    constexpr int count = (sizeof(T) + sizeof(word) - 1) / sizeof(word);
    word words[count] = {};
    __builtin_memcpy(words, static_cast<const void*>(&value), sizeof(T));
    return [&]<int... Word>(sequence<int, Word...>) {
      return builtin::array_value(sizeof(T), alignof(T), words[Word]...);
    }(indices<count>());
  }
}

template <class Result, class Function, class... Operand>
void call_in_memory(Result* result, const Function* function, const Operand*... operand) {
  const Result value = (*function)(*operand...);
  __builtin_memcpy(static_cast<void*>(result), &value, sizeof(Result));
}

template <class Result, class... Operand, class Function, class... Node>
builtin::array_node describe_map(const Function& function, Node... operand) {
  auto* erased = reinterpret_cast<void (*)()>(&call_in_memory<Result, Function, Operand...>);
  return builtin::array_map(sizeof(Result), alignof(Result), erased, describe_value(function),
                            operand...);
}
#endif

template <class T> struct value_node {
  using value_type = T;
  static constexpr bool reduces = false;
  T value;

  T at(auto...) const { return value; }
  value_node for_row(auto...) const { return *this; }
  value_node remapped(const auto&, const auto&) const { return *this; }
  void for_each_load(const auto&, auto...) const {}
  void for_each_read(const auto&, auto...) const {}
#ifdef __VKKC__
  template <int> builtin::array_node describe() const { return describe_value(value); }
#endif
};

template <class T, int Depth, class = indices<Depth>> struct load_node;

/// Along an axis of extent 1 the stride is 0, so broadcasting has nothing to change.
template <class T, int Depth, int... Axis> struct load_node<T, Depth, sequence<int, Axis...>> {
  using value_type = T;
  static constexpr bool reduces = false;
  const T* data;
  index_t strides[Depth];

  template <class U> static load_node of(const mapping<U, Depth, strided>& array) {
    return {array.data, {builtin::stretchable(array.strides[Axis], array.extents[Axis])...}};
  }

  const T* address(auto... index) const {
    return advance_units(data, ((index * strides[Axis]) + ...));
  }
  T at(auto... index) const { return *address(index...); }
  load_node for_row(auto...) const { return *this; }

  template <int Rank> auto remapped(const index_t (&extents)[Rank], const auto& change) const {
    auto outer = [&]<int... Old>(sequence<int, Old...>) {
      return change(mapping<const T, Rank, strided>{data, {extents[Old]...}, {strides[Old]...}});
    }(indices<Rank>());
    constexpr int new_rank = sizeof(outer.extents) / sizeof(index_t);
    return [&]<int... New, int... Inner>(sequence<int, New...>, sequence<int, Inner...>) {
      return load_node<T, new_rank + Depth - Rank>{
          outer.data, {outer.strides[New]..., strides[Rank + Inner]...}};
    }(indices<new_rank>(), indices<Depth - Rank>());
  }

  void for_each_load(const auto& visit, auto... extent) const {
    visit(mapping<const T, Depth, strided>{data, {extent...}, {strides[Axis]...}});
  }
  void for_each_read(const auto& visit, auto... index) const { visit(address(index...)); }
#ifdef __VKKC__
  template <int> builtin::array_node describe() const {
    return builtin::array_load(sizeof(T), alignof(T), data, strides[Axis]...);
  }
#endif
};

template <int Number, class Node> struct numbered {
  Node node;
};

template <class Function, class Numbers, class... Node> struct map_node;

template <class Function, class... Node>
auto make_map_node(const Function& function, const Node&... operand) {
  return map_node<Function, indices<sizeof...(Node)>, Node...>{{operand}..., function};
}

template <class Function, int... Number, class... Node>
struct map_node<Function, sequence<int, Number...>, Node...> : numbered<Number, Node>... {
  using value_type = plain<decltype(some<Function>()(some<typename Node::value_type>()...))>;
  static constexpr bool reduces = (Node::reduces || ...);
#ifdef __VKKC__
  // Most are empty, and the padding after them would be copied with every larger tree.
  [[no_unique_address]]
#endif
  Function function;

  value_type at(auto... index) const {
    return function(this->numbered<Number, Node>::node.at(index...)...);
  }
  auto for_row(auto... index) const {
    if constexpr (reduces)
      return make_map_node(function, this->numbered<Number, Node>::node.for_row(index...)...);
    else
      return *this;
  }
  auto remapped(const auto& extents, const auto& change) const {
    return make_map_node(function, this->numbered<Number, Node>::node.remapped(extents, change)...);
  }
  void for_each_load(const auto& visit, auto... extent) const {
    (this->numbered<Number, Node>::node.for_each_load(visit, extent...), ...);
  }
  void for_each_read(const auto& visit, auto... index) const {
    (this->numbered<Number, Node>::node.for_each_read(visit, index...), ...);
  }
#ifdef __VKKC__
  template <int Depth> builtin::array_node describe() const {
    return describe_map<value_type, typename Node::value_type...>(
        function, this->numbered<Number, Node>::node.template describe<Depth>()...);
  }
#endif
};

} // namespace vkk::detail
