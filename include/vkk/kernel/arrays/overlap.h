// Whether an assignment in one invocation reads what it has already overwritten.
#pragma once

#include <vkk/kernel/arrays/expression.h>
#include <vkk/kernel/arrays/reduce_node.h>

namespace vkk::detail {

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

/// Whether each element of `target` is read only for itself.
template <class T, class U, int Rank, int... Axis>
bool is_same_elements(const mapping<T, Rank, strided, sequence<int, Axis...>>& target,
                      const mapping<const U, Rank, strided>& source) {
  return sizeof(T) == sizeof(U) && alignof(T) == alignof(U) &&
         static_cast<const void*>(target.data) == source.data &&
         ((target.extents[Axis] == 1 ||
           (target.strides[Axis] == source.strides[Axis] && target.strides[Axis] != 0)) &&
          ...);
}

/// A test of constant cost: whether the bounds of one of the tree's arrays meet the target's.
template <class T, int Rank, int... Axis, class Node>
bool may_overlap(const mapping<T, Rank, strided, sequence<int, Axis...>>& target,
                 const Node& source) {
  bool is_suspect = false;
  auto compare = [&]<class U, int Depth>(const mapping<const U, Depth, strided>& load) {
    if (!builtin::may_share_array(target.data, load.data))
      return;
    if constexpr (Depth == Rank)
      if (is_same_elements(target, load))
        return;
    if (target.size() != 0 && load.size() != 0) {
      footprint to = footprint_of(target), from = footprint_of(load);
      is_suspect |= to.begin < from.end && from.begin < to.end;
    }
  };
  source.for_each_load(compare, target.extents[Axis]...);
  return is_suspect;
}

template <class T, int Rank> struct partly_written {
  mapping<T, Rank, strided> target;
  index_t count;

  static void check_read(const partly_written* self, const char* address, unsigned bytes,
                         unsigned alignment) {
    if (!builtin::may_share_array(self->target.data, address))
      return;
    footprint bounds = footprint_of(self->target);
    if (address >= bounds.end || address + bytes <= bounds.begin)
      return;
    // Objects of two types can only meet at multiples of the smaller alignment.
    unsigned step = alignof(T) < alignment ? unsigned(alignof(T)) : alignment;
    for (unsigned byte = 0; byte < bytes; byte += step)
      if (was_written(self->target, self->count, address + byte))
        builtin::fault("an assignment reads an element that it has already overwritten");
  }
};

/// Walks the elements without reading any.
template <class T, int Rank, class Node>
void check_overlap(const mapping<T, Rank, strided>& target, const Node& source) {
  for_each_index(target.extents, [&](index_t position, auto... index) {
    partly_written<T, Rank> so_far{target, position};
    auto check = [&]<class U>(const U* element) {
      so_far.check_read(&so_far, reinterpret_cast<const char*>(element), sizeof(U), alignof(U));
    };
    source.for_each_read(check, index...);
  });
}

/// Whether a tree may read memory that is not one of its arrays.
template <class Node> inline constexpr bool has_callable = false;
template <class Function> inline constexpr bool has_callable<user_callable<Function>> = true;
template <class Function, class Numbers, class... Node>
inline constexpr bool has_callable<map_node<Function, Numbers, Node...>> =
    (int(has_callable<Function>) + ... + int(has_callable<Node>)) > 0;
template <class How, class Node, int Count, class Axes>
inline constexpr bool has_callable<reduce_node<How, Node, Count, Axes>> = has_callable<Node>;

} // namespace vkk::detail
