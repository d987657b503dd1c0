// `axis<k>`, and the reordering of axes that lets a function work on the last ones.
#pragma once

#include <vkk/kernel/arrays/expression.h>

namespace vkk {

template <int... Axis> struct axis_t {};
/// A negative axis counts from the last.
template <int... Axis> inline constexpr axis_t<Axis...> axis{};

/// After an axis, leaves that axis in the result with extent 1.
inline constexpr struct keepdims_t {
} keepdims{};

namespace detail {

template <class T> inline constexpr bool is_axis = false;
template <int... Axis> inline constexpr bool is_axis<axis_t<Axis...>> = true;

/// The same axis, counted from the first.
template <int Rank, int Axis> consteval int checked_axis() {
  constexpr bool has_axis = Axis >= -Rank && Axis < Rank;
  static_assert(has_axis, "the array does not have this axis");
  return !has_axis ? 0 : Axis < 0 ? Axis + Rank : Axis;
}

/// A bit for each axis.
using axis_set = unsigned;

template <int Rank> inline constexpr axis_set all_axes = (1U << Rank) - 1;

constexpr bool has_axis(axis_set set, int axis) { return (set >> axis & 1) != 0; }

template <int Rank, int... Axis> consteval axis_set set_of(axis_t<Axis...>) {
  constexpr axis_set set = (0U | ... | (1U << checked_axis<Rank, Axis>()));
  static_assert(sizeof...(Axis) > 0 && __builtin_popcount(set) == sizeof...(Axis),
                "axis<...> must name at least one axis, and none of them twice");
  return set == 0 ? 1 : set;
}

consteval int nth_axis(axis_set set, int n) {
  for (; n > 0; --n)
    set &= set - 1;
  return __builtin_ctz(set);
}

inline constexpr int new_axis = -1;

/// Each `From` is an old axis, or `new_axis` for one of extent 1.
template <int... From> struct arrange_axes {
  template <class T, int Rank> auto operator()(const mapping<T, Rank, strided>& old) const {
    return mapping<T, sizeof...(From), strided>{
        old.data,
        {(From == new_axis ? 1 : old.extents[From == new_axis ? 0 : From])...},
        {(From == new_axis ? 0 : old.strides[From == new_axis ? 0 : From])...}};
  }
};

/// Moves the axes of `Set` to the end. If it `KeepsPlaces`, each leaves one of extent 1 behind.
template <axis_set Set, bool KeepsPlaces, class Node, int Rank>
auto with_axes_last(const expression<Node, Rank>& array) {
  constexpr int count = __builtin_popcount(Set);
  return [&]<int... Outer, int... Inner>(sequence<int, Outer...>, sequence<int, Inner...>) {
    return array.remapped(arrange_axes<(!KeepsPlaces           ? nth_axis(~Set, Outer)
                                        : has_axis(Set, Outer) ? new_axis
                                                               : Outer)...,
                                       nth_axis(Set, Inner)...>());
  }(indices<KeepsPlaces ? Rank : Rank - count>(), indices<count>());
}

} // namespace detail
} // namespace vkk
