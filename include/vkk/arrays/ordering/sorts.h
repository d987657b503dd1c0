// Stable sorts along an axis, and the largest elements.
#pragma once

#include <vkk/arrays/ordering/passes.h>
#include <vkk/arrays/ordering/sort_order.h>

namespace vkk {

template <class T, int Rank> struct top_k_result {
  temporary<T, Rank> values;
  temporary<index_t, Rank> indices;
};

namespace detail {

/// For any other axis than the last, a copy in which the two have changed places. The passes of a
/// sort need rows, and a transposition costs little beside them.
template <int Axis, class Array> auto exchanged_with_last(const Array& array) {
  constexpr int last = Array::rank - 1, moved = checked_axis<Array::rank, Axis>();
  if constexpr (moved == last)
    return array;
  else
    return [&]<int... Old>(sequence<int, Old...>) {
      return vkk::eval(as_expression(array).remapped(permute_axes<(Old == moved  ? last
                                                                   : Old == last ? moved
                                                                                 : Old)...>()));
    }(indices<Array::rank>());
}

template <int Axis, class Array> auto rows_to_sort(const Array& array) {
  static_assert(number<element_type<Array>> && sizeof(element_type<Array>) <= 8,
                "sort, argsort and top_k need an array of real numbers");
  return operand_of(exchanged_with_last<Axis>(as_expression(array)));
}

/// The first `kept` of each piece of each row in descending order, which are all that can be among
/// the row's first `kept`. Equal values keep their order.
template <class T> struct top_candidates {
  index_t length;
  temporary<T, 1> values;
  temporary<index_t, 1> columns;
};

template <class Operand> auto find_candidates(const Operand& rows, index_t length, index_t k) {
  using T = typename Operand::value_type;
  index_t piece = greater(lesser(length, largest_piece), 1), kept = lesser(k, piece);
  index_t left = length / piece * kept + lesser(length % piece, kept);
  index_t size = parts_for(rows.size(), length) * left;
  top_candidates<T> found{left, vkk::empty<T>(size), vkk::empty<index_t>(size)};
  auto keep = [=](index_t row, index_t rank, const T& value, index_t column) {
    index_t position = row * left + rank / largest_piece * kept + rank % largest_piece;
    found.values[position] = value;
    found.columns[position] = column;
  };
  sort_pieces<sort_order<true, true>>(rows, length, piece, kept, keep);
  return found;
}

} // namespace detail

/// The elements in ascending order along the axis, with NaN last. Equal ones keep their order.
template <detail::array_like Array, int Axis = -1>
auto sort(const Array& array, axis_t<Axis> = {}) {
  using T = detail::element_type<Array>;
  auto rows = detail::rows_to_sort<Axis>(array);
  index_t length = rows.shape.along[Array::rank - 1];
  auto result = detail::empty_of_shape<T>(rows.shape);
  detail::sort_rows<detail::sort_order<false>>(
      rows, length, sizeof(T), [=](index_t row, index_t rank, const T& value, index_t /*column*/) {
        result.data()[row * length + rank] = value;
      });
  return detail::exchanged_with_last<Axis>(result);
}

/// The indices along the axis from which `sort` takes its elements.
template <detail::array_like Array, int Axis = -1>
auto argsort(const Array& array, axis_t<Axis> = {}) {
  using T = detail::element_type<Array>;
  auto rows = detail::rows_to_sort<Axis>(array);
  index_t length = rows.shape.along[Array::rank - 1];
  auto result = detail::empty_of_shape<index_t>(rows.shape);
  detail::sort_rows<detail::sort_order<true>>(
      rows, length, sizeof(T), [=](index_t row, index_t rank, const T& /*value*/, index_t column) {
        result.data()[row * length + rank] = column;
      });
  return detail::exchanged_with_last<Axis>(result);
}

template <detail::array_like Array, detail::index_like Axis>
int sort(const Array&, Axis) VKK_MISTAKE("write sort(a, axis<1>) for sort(a, 1)");
template <detail::array_like Array, detail::index_like Axis>
int argsort(const Array&, Axis) VKK_MISTAKE("write argsort(a, axis<1>) for argsort(a, 1)");

/// The `count` largest elements along the axis in descending order, and their indices. NaN counts
/// as the largest, and of equal elements the one with the lower index comes first.
template <detail::array_like Array, detail::index_like Count, int Axis = -1>
auto top_k(const Array& array, Count count, axis_t<Axis> = {}) {
  using T = detail::element_type<Array>;
  constexpr int last = Array::rank - 1;
  auto rows = detail::rows_to_sort<Axis>(array);
  index_t length = rows.shape.along[last], k = static_cast<index_t>(count);
  builtin::require(k >= 0 && k <= length && static_cast<detail::signed_long>(count) == k,
                   "top_k needs a count from 0 up to the extent of the axis", k, length);
  auto found = detail::find_candidates(rows, length, k);
  auto values = detail::empty_of_shape<T>(rows.shape.with(last, k));
  auto columns = detail::empty_of_shape<index_t>(rows.shape.with(last, k));
  auto keep = [=](index_t row, index_t rank, const T& value, index_t candidate) {
    if (rank < k) {
      values.data()[row * k + rank] = value;
      columns.data()[row * k + rank] = found.columns[row * found.length + candidate];
    }
  };
  detail::sort_rows<detail::sort_order<true, true>>(detail::operand_of(found.values), found.length,
                                                    sizeof(T), keep);
  return top_k_result<T, Array::rank>{detail::exchanged_with_last<Axis>(values),
                                      detail::exchanged_with_last<Axis>(columns)};
}

} // namespace vkk
