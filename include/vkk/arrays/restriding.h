// The functions that only change strides, and so make a view of a view: flip, diagonal,
// broadcast_to and sliding_window.
#pragma once

#include <vkk/arrays/stored_node.h>
#include <vkk/arrays/temporary.h>

namespace vkk {
namespace detail {

enum class access { writes, only_reads };

/// `change` takes and gives a strided mapping.
template <access Access, class Array> auto restrided(Array&& array, const auto& change) {
  if constexpr (is_expression<plain<Array>>) {
    return as_expression(array).remapped(change);
#ifndef __VKKC__
  } else if constexpr (temporary_local<Array>) {
    return keep_if_temporary(static_cast<Array&&>(array)).remapped(change);
#endif
  } else {
    auto result = view_of(change(array.as_view().mapping().with_strides()));
    using read_only = view<const typename decltype(result)::value_type, result.rank, strided>;
    return conditional < Access == access::writes, decltype(result), read_only > (result);
  }
}

template <axis_set Set> struct flip_axes {
  template <class T, int Rank, int... Axis>
  auto operator()(const mapping<T, Rank, strided, sequence<int, Axis...>>& old) const {
    // The pointer of an empty array stays where it is.
    bool is_empty = ((old.extents[Axis] == 0) | ...);
    index_t to_last =
        ((has_axis(Set, Axis) ? (old.extents[Axis] - 1) * old.strides[Axis] : 0) + ...);
    return mapping<T, Rank, strided>{
        advance_units(old.data, is_empty ? 0 : to_last),
        {old.extents[Axis]...},
        {(has_axis(Set, Axis) ? -old.strides[Axis] : old.strides[Axis])...}};
  }
};

// A change holds the extents that it makes. Each load then has the very value that the shape has,
// which is how the compiler knows that a broadcast stretches its axis.

template <int Row, int Column> struct take_diagonal {
  index_t top, left, length;

  static take_diagonal of(index_t rows, index_t columns, index_t k) {
    index_t top = k < 0 ? -k : 0, left = k < 0 ? 0 : k;
    index_t length = rows - top < columns - left ? rows - top : columns - left;
    return {length > 0 ? top : 0, length > 0 ? left : 0, length > 0 ? length : 0};
  }

  template <class T, int Rank> auto operator()(const mapping<T, Rank, strided>& old) const {
    index_t start = top * old.strides[Row] + left * old.strides[Column];
    constexpr axis_set others = ~(1U << Row | 1U << Column);
    return [&]<int... Kept>(sequence<int, Kept...>) {
      return mapping<T, Rank - 1, strided>{
          advance_units(old.data, start),
          {old.extents[nth_axis(others, Kept)]..., length},
          {old.strides[nth_axis(others, Kept)]...,
           builtin::stretchable(old.strides[Row] + old.strides[Column], length)}};
    }(indices<Rank - 2>());
  }
};

inline void require_stretches(index_t from, index_t to) {
  builtin::require((from == to) | (from == 1), "broadcast_to can stretch only an extent of 1", from,
                   to);
}

template <int NewRank> struct stretch_axes {
  index_t extents[NewRank];

  template <class T, int Rank, int... Axis>
  auto operator()(const mapping<T, Rank, strided, sequence<int, Axis...>>& old) const {
    return [&]<int... New>(sequence<int, New...>) {
      return mapping<T, NewRank, strided>{
          old.data,
          {extents[New]..., extents[NewRank - Rank + Axis]...},
          {0 * New..., (old.extents[Axis] == 1 ? 0 : old.strides[Axis])...}};
    }(indices<NewRank - Rank>());
  }
};

template <int Along> struct slide_window {
  index_t width, count;

  template <class T, int Rank, int... Axis>
  auto operator()(const mapping<T, Rank, strided, sequence<int, Axis...>>& old) const {
    index_t step = old.strides[Along];
    return mapping<T, Rank + 1, strided>{
        old.data,
        {(Axis == Along ? count : old.extents[Axis])..., width},
        {(Axis == Along ? builtin::stretchable(step, count) : old.strides[Axis])...,
         builtin::stretchable(step, width)}};
  }
};

} // namespace detail

/// Reverses the order of the elements along these axes.
template <detail::array_like Array, int... Axis> auto flip(Array&& array, axis_t<Axis...>) {
  constexpr auto set = detail::set_of<detail::plain<Array>::rank>(axis<Axis...>);
  return detail::restrided<detail::access::writes>(static_cast<Array&&>(array),
                                                   detail::flip_axes<set>());
}

/// Along every axis.
template <detail::array_like Array> auto flip(Array&& array) {
  constexpr auto set = detail::all_axes<detail::plain<Array>::rank>;
  return detail::restrided<detail::access::writes>(static_cast<Array&&>(array),
                                                   detail::flip_axes<set>());
}

/// The elements `(i, i + k)` of two axes, as a new last axis in place of those.
template <detail::array_like Array, int Row = 0, int Column = 1>
auto diagonal(Array&& array, index_t k = 0, axis_t<Row, Column> = {}) {
  using namespace detail;
  constexpr int rank = plain<Array>::rank;
  static_assert(rank >= 2, "diagonal needs two axes; to make a matrix write eye<T>(n) * a");
  if constexpr (rank < 2) {
    return array;
  } else if constexpr (__builtin_popcount(set_of<rank>(axis<Row, Column>)) != 2) {
    return array;
  } else {
    constexpr int row = checked_axis<rank, Row>(), column = checked_axis<rank, Column>();
    auto change = take_diagonal<row, column>::of(array.extent(row), array.extent(column), k);
    return restrided<access::writes>(static_cast<Array&&>(array), change);
  }
}

template <detail::array_like Array, int Row, int Column>
auto diagonal(Array&& array, axis_t<Row, Column> axes) {
  return vkk::diagonal(static_cast<Array&&>(array), 0, axes);
}

/// An array or a single value, repeated by the rules of broadcasting. It is read-only.
template <class Array, detail::index_like... Extent>
auto broadcast_to(Array&& array, Extent... extent) {
  using namespace detail;
  constexpr int rank = rank_of<plain<Array>>, new_rank = sizeof...(Extent);
  static_assert(new_rank >= rank && new_rank > 0, "broadcast_to needs an extent for each axis");
  if constexpr (new_rank < rank || new_rank == 0) {
    return array;
  } else {
    stretch_axes<new_rank> change{{checked_extent(extent)...}};
    if constexpr (rank == 0) {
      return make_expression(value_node<plain<Array>>{array}, change.extents);
    } else {
      [&]<int... Axis>(sequence<int, Axis...>) {
        (require_stretches(array.extent(Axis), change.extents[new_rank - rank + Axis]), ...);
      }(indices<rank>());
      return restrided<access::only_reads>(static_cast<Array&&>(array), change);
    }
  }
}

/// Every run of `width` neighbours along an axis, as a new last axis. It is read-only. Several axes
/// each get a window of that width.
template <detail::array_like Array, int First, int... Rest>
auto sliding_window(Array&& array, detail::index_like auto width, axis_t<First, Rest...>) {
  using namespace detail;
  constexpr int rank = plain<Array>::rank, along = checked_axis<rank, First>();
  slide_window<along> change{checked_extent(width),
                             array.extent(along) - static_cast<index_t>(width) + 1};
  builtin::require(change.width <= array.extent(along), "a window is wider than its axis",
                   change.width, array.extent(along));
  auto windows = [&] {
    if constexpr (is_worth_storing<decltype(as_expression(array))>)
      return stored(as_expression(array)).remapped(change);
    else
      return restrided<access::only_reads>(static_cast<Array&&>(array), change);
  }();
  if constexpr (sizeof...(Rest) == 0)
    return windows;
  else
    return vkk::sliding_window(windows, width, axis<checked_axis<rank, Rest>()...>);
}

template <detail::array_like Array>
auto sliding_window(Array&& array, detail::index_like auto width) {
  static_assert(detail::plain<Array>::rank == 1,
                "name the axis, as in sliding_window(a, width, axis<1>)");
  return vkk::sliding_window(static_cast<Array&&>(array), width, axis<0>);
}

} // namespace vkk
