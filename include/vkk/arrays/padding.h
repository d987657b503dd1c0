// pad and roll, which read an array beyond its ends.
#pragma once

#include <vkk/arrays/choice_node.h>
#include <vkk/arrays/reshape.h>
#include <vkk/arrays/temporary.h>

namespace vkk {

/// Each mode gives, for any index, the one inside the axis whose element stands there.
namespace pad_mode {

inline constexpr struct edge_t {
  static index_t inside(index_t index, index_t extent) {
    return index < 0 ? 0 : index < extent ? index : extent - 1;
  }
} edge{};

inline constexpr struct wrap_t {
  static index_t inside(index_t index, index_t extent) {
    if (index >= 0 && index < extent)
      return index;
    return index < 0 ? extent - 1 - (-1 - index) % extent : index % extent;
  }
} wrap{};

/// Mirrors at the first and last elements, which are not repeated.
inline constexpr struct reflect_t {
  static index_t inside(index_t index, index_t extent) {
    if (index >= 0 && index < extent)
      return index;
    index_t period = extent > 1 ? 2 * (extent - 1) : 1;
    index_t phase = (index < 0 ? -index : index) % period;
    return phase < extent ? phase : period - phase;
  }
} reflect{};

} // namespace pad_mode

namespace detail {

template <class T>
concept is_pad_mode = one_of<T, pad_mode::edge_t, pad_mode::wrap_t, pad_mode::reflect_t>;

template <class Mode> struct index_inside {
  index_t extent;
  index_t operator()(index_t index) const { return Mode::inside(index, extent); }
};

template <int Count, class = indices<Count>> struct are_inside;

template <int Count, int... Axis> struct are_inside<Count, sequence<int, Axis...>> {
  index_t extents[Count];

  bool operator()(auto... index) const {
    return (true & ... & (word_for<index_t>(index) < word_for<index_t>(extents[Axis])));
  }
};

template <axis_set Set, class Node, int Rank, class Fill>
auto padded(const expression<Node, Rank>& array, index_t before, index_t after, const Fill& fill) {
  builtin::require((before >= 0) & (after >= 0), "the widths given to pad must not be negative",
                   before, after);
  return [&]<int... Axis, int... Nth>(sequence<int, Axis...>, sequence<int, Nth...>) {
    const auto& old = array.extents();
    const index_t extents[] = {(has_axis(Set, Axis) ? before + old[Axis] + after : old[Axis])...};
    auto elements = with_axes_last<Set, true>(array);
    if constexpr (is_pad_mode<Fill>) {
      (builtin::require((old[nth_axis(Set, Nth)] > 0) | (before + after == 0),
                        "only a constant can pad an empty axis", before, after),
       ...);
      return gather(elements, map_alike(index_inside<Fill>{old[nth_axis(Set, Nth)]},
                                        coordinates<nth_axis(Set, Nth)>(extents, -before))...);
    } else {
      using T = typename Node::value_type;
      auto is_inside = map_alike(are_inside<sizeof...(Nth)>{{old[nth_axis(Set, Nth)]...}},
                                 coordinates<nth_axis(Set, Nth)>(extents, -before)...);
      auto inside = gather(elements, coordinates<nth_axis(Set, Nth)>(extents, -before)...);
      return make_expression(
          make_choice_node(is_inside.node(), inside.node(), value_node<T>{static_cast<T>(fill)}),
          extents);
    }
  }(indices<Rank>(), indices<__builtin_popcount(Set)>());
}

/// Reads the optional arguments of `pad` that follow the widths.
template <class Array, class First, class... Rest>
auto pad_with(const Array& array, index_t before, index_t after, const First& first,
              const Rest&... /*axes*/) {
  constexpr bool is_valid =
      !array_like<First> && sizeof...(Rest) <= (is_axis<First> ? 0 : 1) && (is_axis<Rest> && ...);
  static_assert(is_valid, "write pad(a, before, after, value or mode, axis<k>); the last three "
                          "are optional");
  if constexpr (!is_valid)
    return array;
  else if constexpr (is_axis<First>)
    return pad_with(array, before, after, element_type<Array>(), first);
  else if constexpr (sizeof...(Rest) == 0)
    return padded<all_axes<Array::rank>>(as_expression(array), before, after, first);
  else
    return padded<set_of<Array::rank>(Rest()...)>(as_expression(array), before, after, first);
}

template <class Array> auto pad_with(const Array& array, index_t before, index_t after) {
  return pad_with(array, before, after, element_type<Array>());
}

/// An index that is at most one extent below 0, counted from the end if it is negative.
struct from_end_if_negative {
  index_t extent;
  index_t operator()(index_t index) const { return index < 0 ? index + extent : index; }
};

template <class Shift> index_t shift_within(Shift shift, index_t extent) {
  auto rest = static_cast<index_t>(+shift %
                                   static_cast<decltype(+shift + extent)>(extent > 0 ? extent : 1));
  return from_end_if_negative{extent}(rest);
}

} // namespace detail

/// Adds `before` and `after` elements at the ends of every axis, or of the named ones. They are
/// zeros, unless a value or a `pad_mode` comes next.
template <detail::array_like Array, detail::index_like Before, detail::index_like After,
          class... Option>
auto pad(const Array& array, Before before, After after, Option... option) {
  return detail::pad_with(array, static_cast<index_t>(before), static_cast<index_t>(after),
                          option...);
}

/// With one width for both ends.
template <detail::array_like Array, detail::index_like Width, class... Option>
auto pad(const Array& array, Width width, Option... option) {
  return vkk::pad(array, width, width, option...);
}
VKK_KEEP_TEMPORARIES(pad)

/// Moves each element `shift` places along these axes. What leaves at one end enters at the other.
template <detail::array_like Array, int... Axis>
auto roll(const Array& array, detail::index_like auto shift, axis_t<Axis...>) {
  using namespace detail;
  constexpr axis_set set = set_of<Array::rank>(axis<Axis...>);
  auto whole = as_expression(array);
  return [&]<int... Nth>(sequence<int, Nth...>) {
    const auto& extents = whole.extents();
    return gather(with_axes_last<set, true>(whole),
                  map_alike(from_end_if_negative{extents[nth_axis(set, Nth)]},
                            coordinates<nth_axis(set, Nth)>(
                                extents, -shift_within(shift, extents[nth_axis(set, Nth)])))...);
  }(indices<__builtin_popcount(set)>());
}

/// In row-major order, over the whole array.
template <detail::array_like Array> auto roll(const Array& array, detail::index_like auto shift) {
  if constexpr (Array::rank == 1) {
    return vkk::roll(array, shift, axis<0>);
  } else {
    return [&]<int... Axis>(detail::sequence<int, Axis...>) {
      return vkk::reshape(vkk::roll(vkk::reshape(array, array.size()), shift, axis<0>),
                          array.extent(Axis)...);
    }(detail::indices<Array::rank>());
  }
}
VKK_KEEP_TEMPORARIES(roll)

} // namespace vkk
