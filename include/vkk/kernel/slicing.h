// New mappings of the same memory: slices, changes of layout, transposes and reshapes.
#pragma once

#include <vkk/common/slice.h>
#include <vkk/kernel/mapping.h>

namespace vkk::detail {

template <class T>
concept slicer = one_of<T, slice, newaxis_t> || index_like<T>;

template <int Rank, class... Slicer>
inline constexpr int sliced_rank =
    (Rank + ... + (one_of<Slicer, newaxis_t> - int(index_like<Slicer>)));

/// Applies the slicers from axis `From` of `source` on, filling `result` from axis `To` on.
template <int From, int To, class T, int Rank, int NewRank, class Slicer = slice, class... Rest>
constexpr void apply_slicers(const mapping<T, Rank, strided>& source,
                             mapping<T, NewRank, strided>& result, Slicer slicer = {},
                             Rest... rest) {
  if constexpr (one_of<Slicer, newaxis_t>) {
    result.extents[To] = 1;
    result.strides[To] = 0;
    apply_slicers<From, To + 1>(source, result, rest...);
  } else if constexpr (index_like<Slicer>) {
    index_t extent = source.extents[From];
    auto index = +slicer;
    if constexpr (signed_integer<decltype(index)>)
      index += index < 0 ? extent : 0;
    result.data = advance_units(result.data, checked_index(index, extent) * source.strides[From]);
    apply_slicers<From + 1, To>(source, result, rest...);
  } else if constexpr (From < Rank) {
    if (slicer.step() == 0)
      builtin::fault("a slice's step is zero");
    auto [start, count, step] = slicer.select_from_any_start(source.extents[From]);
#ifdef __VKKC__
    if (!__builtin_is_constant_evaluated())
      start = builtin::slice_start(start, count);
    else
#endif
      start = count == 0 ? 0 : start;
    result.data = advance_units(result.data, static_cast<index_t>(start) * source.strides[From]);
    result.extents[To] = static_cast<index_t>(count);
    // A step far past the end selects one element, so it is harmless if this product wraps.
    using wrapping = conditional<sizeof(index_t) == 4, unsigned, unsigned_long>;
    result.strides[To] = static_cast<index_t>(static_cast<wrapping>(step) *
                                              static_cast<wrapping>(source.strides[From]));
    apply_slicers<From + 1, To + 1>(source, result, rest...);
  }
}

template <class Layout, class T, int Rank, int... Axis>
constexpr mapping<T, Rank, Layout>
without_strides(const mapping<T, Rank, strided, sequence<int, Axis...>>& source) {
  mapping<T, Rank, Layout> result{source.data, {source.extents[Axis]...}};
  bool fits = ((source.strides[Axis] == result.stride(Axis) * element_units<T> ||
                source.extents[Axis] == 1) &&
               ...);
  if (!fits && source.size() != 0)
    builtin::fault("a strided view was used where a contiguous one is needed");
  return result;
}

template <class T, int Rank, class Layout, int... Axis>
constexpr auto reverse_axes(const mapping<T, Rank, Layout, sequence<int, Axis...>>& source) {
  if constexpr (one_of<Layout, strided>) {
    return mapping<T, Rank, strided>{
        source.data, {source.extents[Rank - 1 - Axis]...}, {source.strides[Rank - 1 - Axis]...}};
  } else {
    using reversed = conditional<one_of<Layout, row_major> && Rank != 1, column_major, row_major>;
    return mapping<T, Rank, reversed>{source.data, {source.extents[Rank - 1 - Axis]...}};
  }
}

/// One extent may be -1, which stands for whatever makes the sizes agree.
template <class T, class... Extent>
constexpr mapping<T, sizeof...(Extent), row_major> reshape_mapping(T* data, index_t size,
                                                                   Extent... extent) {
  index_t known = ((extent == -1 ? 1 : extent) * ...);
  int unknowns = (int(extent == -1) + ...);
  index_t inferred = known > 0 ? size / known : 0;
  bool fits =
      unknowns == 0 ? known == size : unknowns == 1 && known > 0 && inferred * known == size;
  if (!fits || ((extent < -1) || ...))
    builtin::fault("the extents given to reshape do not fit the view's size");
  return {data, {(extent == -1 ? inferred : extent)...}};
}

} // namespace vkk::detail
