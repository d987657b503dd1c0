// Writes every element of a view, from a value or another view, in row-major order.
#pragma once

#include <vkk/kernel/mapping.h>

namespace vkk::detail {

/// Calls `visit(position, index...)`, where `position` counts the calls so far.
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

/// The bytes that lie between an array's lowest and highest elements.
struct footprint {
  const char* begin;
  const char* end;
};

template <class T, int Rank, int... Axis>
footprint footprint_of(const mapping<T, Rank, strided, sequence<int, Axis...>>& array) {
  const auto& strides = array.strides;
  T* lowest = &array.at((strides[Axis] < 0 ? array.extents[Axis] - 1 : 0)...);
  T* highest = &array.at((strides[Axis] < 0 ? 0 : array.extents[Axis] - 1)...);
  return {reinterpret_cast<const char*>(lowest), reinterpret_cast<const char*>(highest + 1)};
}

/// Whether one of the first `written` elements of `target` holds the byte at `address`.
template <class T, int Rank>
bool was_written(const mapping<T, Rank, strided>& target, index_t written, const char* address) {
  if constexpr (Rank == 1) {
    constexpr index_t size = sizeof(T);
    auto offset = static_cast<index_t>(address - reinterpret_cast<const char*>(target.data));
    index_t step = target.extents[0] > 1 ? target.strides[0] * index_t(alignof(T)) : 0;
    if (step < 0) {
      offset = size - 1 - offset;
      step = -step;
    }
    index_t index = step == 0 ? 0 : offset / step;
    return offset >= 0 && offset - index * step < size && index < written &&
           index < target.extents[0];
  } else {
    index_t row_size = target.size() / target.extents[0];
    for (index_t row = 0; row * row_size < written; ++row)
      if (was_written(target.row(row, indices<Rank - 1>()), written - row * row_size, address))
        return true;
    return false;
  }
}

/// `source` with the extents of `target`, by NumPy's broadcasting rules.
template <class T, class U, int Rank, int SourceRank>
mapping<U, Rank, strided> broadcast_to(const mapping<T, Rank, strided>& target,
                                       const mapping<U, SourceRank, strided>& source) {
  static_assert(SourceRank <= Rank, "a view cannot be assigned to one of lower rank");
  mapping<U, Rank, strided> result{source.data, {}, {}};
#ifdef __VKKC__
#pragma unroll
#endif
  for (int axis = 0; axis < Rank; ++axis) {
    int from = axis - (Rank - SourceRank);
    result.extents[axis] = target.extents[axis];
    if (from >= 0 && source.extents[from] == target.extents[axis])
      result.strides[axis] = source.strides[from];
    else if (from >= 0 && source.extents[from] != 1)
      builtin::fault("the shapes in an assignment do not broadcast");
  }
  return result;
}

template <class T, class U, int Rank, int SourceRank>
void copy_elements(const mapping<T, Rank, strided>& target,
                   const mapping<U, SourceRank, strided>& given) {
  auto source = broadcast_to(target, given);
  if (target.size() == 0)
    return;
  footprint to = footprint_of(target), from = footprint_of(source);
  if (to.begin < from.end && from.begin < to.end) {
    for_each_index(target.extents, [&](index_t position, auto... index) {
      // Elements of the two types can only meet at multiples of the smaller alignment.
      constexpr unsigned step = alignof(T) < alignof(U) ? alignof(T) : alignof(U);
      const char* element = reinterpret_cast<const char*>(&source.at(index...));
      for (unsigned byte = 0; byte < sizeof(U); byte += step)
        if (was_written(target, position, element + byte))
          builtin::fault("an assignment reads an element that it has already overwritten");
    });
  }
  for_each_index(target.extents, [&](index_t, auto... index) {
    target.at(index...) = static_cast<T>(source.at(index...));
  });
}

} // namespace vkk::detail
