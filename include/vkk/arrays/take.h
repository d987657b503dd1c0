// Gathers: take and take_along_axis.
#pragma once

#include <vkk/arrays/reshape.h>

namespace vkk {
namespace detail {

/// An index from the user's data, as one that is in bounds. A negative one counts from the end.
struct resolve_index {
  index_t extent;

  template <integer Index> index_t operator()(Index given) const {
    auto index = +given;
    if constexpr (signed_integer<Index>)
      index += index < 0 && index >= -extent ? extent : 0;
#if defined(VKK_CHECK_BOUNDS) || !defined(__VKKC__)
    builtin::check_index(static_cast<signed_long>(index), extent);
#endif
    // Unchecked, a bad index gives the wrong element but reads no other memory.
    auto narrow = static_cast<index_t>(index);
    return word_for<index_t>(narrow) < word_for<index_t>(extent) ? narrow : 0;
  }
};

template <class Indices> auto resolved(const Indices& indices, index_t extent) {
  using Index = typename Indices::value_type;
  constexpr bool is_index = integer<Index> && !one_of<Index, bool>;
  static_assert(is_index, "indices must be an array of integers; write cast<int>(indices)");
  index_t count = indices.size();
  builtin::require((extent > 0) | (count == 0), "nothing can be taken from an empty axis", count,
                   extent);
  if constexpr (is_index)
    return map_alike(resolve_index{extent}, indices);
  else
    return coordinates<0>(indices.extents());
}

template <int Along, class Node, int Rank, class Indices>
auto taken(const expression<Node, Rank>& array, const Indices& given) {
  auto chosen = resolved(as_expression(whole_doubles_to_integers(given)), array.extents()[Along]);
  return [&]<int... Before, int... Own, int... After>(
             sequence<int, Before...>, sequence<int, Own...>, sequence<int, After...>) {
    auto elements = array.remapped(
        arrange_axes<Before..., (new_axis + 0 * Own)..., (Along + 1 + After)..., Along>());
    auto spread = chosen.remapped(
        arrange_axes<(new_axis + 0 * Before)..., Own..., (new_axis + 0 * After)...>());
    const index_t extents[] = {array.extents()[Before]..., chosen.extents()[Own]...,
                               array.extents()[Along + 1 + After]...};
    return gather(elements, make_expression(spread.node(), extents));
  }(indices<Along>(), indices<Indices::rank>(), indices<Rank - 1 - Along>());
}

} // namespace detail

/// The elements at these indices of an axis. The axes of `indices` take that one's place.
template <detail::array_like Array, detail::array_like Indices, int Axis>
auto take(const Array& array, const Indices& indices, axis_t<Axis>) {
  return detail::taken<detail::checked_axis<Array::rank, Axis>()>(detail::as_expression(array),
                                                                  indices);
}

/// The indices are positions in row-major order.
template <detail::array_like Array, detail::array_like Indices>
auto take(const Array& array, const Indices& indices) {
  if constexpr (Array::rank == 1)
    return vkk::take(array, indices, axis<0>);
  else
    return vkk::take(vkk::reshape(array, array.size()), indices, axis<0>);
}
VKK_KEEP_TEMPORARIES(take)

/// Each element's own index along one axis comes from `indices`, as `argsort` and `argmax` with
/// `keepdims` give them. The other axes broadcast.
template <detail::array_like Array, detail::array_like Indices, int Axis = -1>
auto take_along_axis(const Array& array, const Indices& indices, axis_t<Axis> = {}) {
  using namespace detail;
  static_assert(Array::rank == Indices::rank, "take_along_axis needs indices of the array's rank");
  constexpr int along = checked_axis<Array::rank, Axis>();
  auto elements = with_axes_last<1U << along, true>(as_expression(array));
  if constexpr (Array::rank != Indices::rank) {
    return array;
  } else {
    return [&]<int... Outer>(sequence<int, Outer...>) {
      const index_t extents[] = {
          builtin::broadcast(elements.extents()[Outer], indices.extent(Outer))...};
      auto spread =
          make_expression(as_expression(whole_doubles_to_integers(indices)).node(), extents);
      return gather(elements, resolved(spread, array.extent(along)));
    }(detail::indices<Array::rank>());
  }
}
VKK_KEEP_TEMPORARIES(take_along_axis)

} // namespace vkk
