// How the passes of scans and sorts read an array. A *position* counts elements in row-major order.
#pragma once

#include <vkk/arrays/temporary.h>

namespace vkk::detail {

inline index_t lesser(index_t a, index_t b) { return a < b ? a : b; }
inline index_t greater(index_t a, index_t b) { return a < b ? b : a; }

/// How many parts of `size` it takes to hold `count` elements.
inline index_t parts_for(index_t count, index_t size) {
  return count / greater(size, 1) + (count % greater(size, 1) > 0 ? 1 : 0);
}

/// A number for each axis: a shape, or the indices of an element.
template <int Rank, class = indices<Rank>> struct per_axis;

template <int Rank, int... Axis> struct per_axis<Rank, sequence<int, Axis...>> {
  index_t along[Rank];

  /// Over the axes from `first` up to `end`.
  index_t product(int first = 0, int end = Rank) const {
    return ((Axis >= first && Axis < end ? along[Axis] : 1) * ...);
  }
  decltype(auto) apply(const auto& function) const { return function(along[Axis]...); }
  per_axis with(int axis, index_t number) const {
    return {{(Axis == axis ? number : along[Axis])...}};
  }
  per_axis or_zeros_unless(bool keeps) const { return {{(keeps ? along[Axis] : 0)...}}; }

  /// The indices of a position in this shape.
  per_axis locate(index_t position) const {
    using count = word_for<index_t>;
    per_axis index;
    auto rest = static_cast<count>(position);
    auto split = [&](int axis) {
      auto extent = static_cast<count>(along[axis]);
      index.along[axis] = static_cast<index_t>(axis == 0 ? rest : rest % extent);
      rest /= axis == 0 ? 1 : extent;
    };
    (split(Rank - 1 - Axis), ...);
    return index;
  }

  /// The indices of the sum of two positions, found without a division.
  per_axis add(per_axis index, const per_axis& step) const {
    index_t carry = 0;
    auto move = [&](int axis) {
      index_t distance = step.along[axis] + carry;
      carry = axis > 0 && distance >= along[axis] - index.along[axis];
      index.along[axis] = static_cast<index_t>(word_for<index_t>(index.along[axis]) +
                                               (carry != 0 ? distance - along[axis] : distance));
    };
    (move(Rank - 1 - Axis), ...);
    return index;
  }
};

template <class Array> auto shape_of(const Array& array) {
  return [&]<int... Axis>(sequence<int, Axis...>) {
    return per_axis<Array::rank>{{array.extent(Axis)...}};
  }(indices<Array::rank>());
}

template <class T, int Rank> temporary<T, Rank> empty_of_shape(const per_axis<Rank>& shape) {
  return shape.apply([](auto... extent) { return vkk::empty<T>(extent...); });
}

/// An array whose elements `read(index...)` gives.
template <int Rank, class Read> struct pass_operand {
  using value_type = plain<decltype(some<per_axis<Rank>>().apply(some<Read>()))>;
  per_axis<Rank> shape;
  Read read;

  index_t size() const { return shape.product(); }
  value_type at(const per_axis<Rank>& index) const { return index.apply(read); }
  value_type operator[](index_t position) const { return at(shape.locate(position)); }
};

template <int Rank, class Read>
pass_operand<Rank, Read> make_operand(const per_axis<Rank>& shape, const Read& read) {
  return {shape, read};
}

/// An expression that a pass can compute element by element. One with a reduction is computed now.
template <class Array> auto without_reductions(const Array& array) {
  if constexpr (plain<decltype(as_expression(array).node())>::reduces)
    return as_expression(vkk::eval(array));
  else
    return as_expression(array);
}

template <class Node> struct read_node {
  Node node;
  auto operator()(auto... index) const { return node.at(index...); }
};

template <class Array> auto operand_of(const Array& array) {
  auto node = without_reductions(array).node();
  return make_operand(shape_of(array), read_node<decltype(node)>{node});
}

/// Writes a pass's results to a dense array.
template <class T> struct store_at_position {
  T* elements;
  void operator()(index_t position, const T& value) const { elements[position] = value; }
};

struct ignore_result {
  void operator()(const auto&...) const {}
};

/// The most elements that one workgroup sorts by itself.
inline constexpr index_t largest_piece = 2048;

} // namespace vkk::detail
