// Binary searches in sorted arrays.
#pragma once

#include <vkk/arrays/generators.h>
#include <vkk/arrays/ordering/operand.h>
#include <vkk/arrays/ordering/sort_order.h>

namespace vkk {

/// Whether a search gives the place before the elements that equal the value, or after them.
enum class side { left, right };

namespace detail {

/// The order of `sort`, for numbers of any two types.
template <class A, class B> bool sorts_before(const A& a, const B& b) {
  if constexpr (one_of<A, B> && number<A> && sizeof(A) <= 8)
    return ascending_key(a) < ascending_key(b);
  else if constexpr (integer<B>)
    return compare_values<less_operator>()(a, b);
  else // NOLINTNEXTLINE(misc-redundant-expression)
    return compare_values<less_operator>()(a, b) || (b != b && a == a);
}

template <int Axis, class Operand> struct find_place {
  Operand sorted;
  side which;

  /// `line` has the indices along the other axes.
  template <class Value>
  index_t operator()(const Value& value, const decltype(Operand::shape)& line = {}) const {
    index_t low = 0, high = sorted.shape.along[Axis];
    while (low < high) {
      index_t middle = low + (high - low) / 2;
      auto element = sorted.at(line.with(Axis, middle));
      bool is_before =
          which == side::left ? sorts_before(element, value) : !sorts_before(value, element);
      low = is_before ? middle + 1 : low;
      high = is_before ? high : middle;
    }
    return low;
  }
};

} // namespace detail

/// For each value, the index at which inserting it would keep `sorted` in order. It is lazy. If
/// `sorted` has several axes, each of its lines is searched for the values of the same line.
template <detail::array_like Sorted, class Values, int Axis = -1>
auto searchsorted(const Sorted& sorted, const Values& values, side which = side::left,
                  axis_t<Axis> = {}) {
  using namespace detail;
  static_assert(number<element_type<Sorted>> && number_like<element_type<Values>>,
                "searchsorted needs real numbers");
  constexpr int rank = Sorted::rank, searched = checked_axis<rank, Axis>();
  static_assert(rank == 1 || rank_of<Values> <= rank,
                "searchsorted's values have more axes than the sorted lines");
  auto lines = operand_of(sorted);
  find_place<searched, decltype(lines)> find{lines, which};
  if constexpr (rank > 1) {
    auto line = lines.shape.with(searched, 1).apply([](auto... extent) {
      return vkk::generate([](auto... index) { return per_axis<rank>{{index...}}; }, extent...);
    });
    if constexpr (array_like<Values>)
      return vkk::map(find, values, line);
    else
      return vkk::map(find, adapt<purpose::compare, Sorted, Values>(values), line);
  } else if constexpr (array_like<Values>) {
    return vkk::map(find, values);
  } else {
    auto value = adapt<purpose::compare, Sorted, Values>(values);
    return only_element(
        vkk::map(find, make_expression(value_node<decltype(value)>{value}, {1})).node());
  }
}

} // namespace vkk
