// Writes every element of a view, from a value, another view or an expression.
#pragma once

#include <vkk/kernel/arrays/expression.h>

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

/// A test of constant cost comes first; only arrays that interleave are walked.
template <class T, int Rank, int... Axis, class Node>
void check_overlap(const mapping<T, Rank, strided, sequence<int, Axis...>>& target,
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
  if (!is_suspect)
    return;
  for_each_index(target.extents, [&](index_t position, auto... index) {
    auto check = [&]<class U>(const U* element) {
      if (!builtin::may_share_array(target.data, element))
        return;
      // Elements of the two types can only meet at multiples of the smaller alignment.
      constexpr unsigned step = alignof(T) < alignof(U) ? alignof(T) : alignof(U);
      for (unsigned byte = 0; byte < sizeof(U); byte += step)
        if (was_written(target, position, reinterpret_cast<const char*>(element) + byte))
          builtin::fault("an assignment reads an element that it has already overwritten");
    };
    source.for_each_read(check, index...);
  });
}

template <class T, int Rank, class Layout, int... Axis, class Node>
void write_elements(const mapping<T, Rank, Layout, sequence<int, Axis...>>& target,
                    const Node& source) {
#ifdef __VKKC__
  if (builtin::in_array_kernel()) {
    auto stored = load_node<T, Rank>::of(target.with_strides());
    builtin::array_assign(target.data, source.template describe<Rank>(), target.extents[Axis]...,
                          stored.strides[Axis]...);
    return;
  }
#endif
  check_overlap(target.with_strides(), source);
  auto store = [&](index_t, const T& element, auto... index) { target.at(index...) = element; };
  for_each_element(source, target.extents, store, 0);
}

template <class T, int Rank, class Layout, class Source>
void assign_elements(const mapping<T, Rank, Layout>& target, const Source& source) {
  constexpr int rank = rank_of<Source>;
  constexpr bool converts = requires(typename element_of<Source>::type x) { static_cast<T>(x); };
  static_assert(rank <= Rank, "a view cannot be assigned to one of lower rank");
  static_assert(converts, "the source's elements do not convert to the target's");
  if constexpr (converts && rank == 0) {
    write_elements(target, value_node<T>{static_cast<T>(source)});
  } else if constexpr (converts && rank <= Rank) {
    [&]<int... Axis>(sequence<int, Axis...>) {
      (builtin::broadcast_to(target.extents[Rank - rank + Axis], source.extent(Axis)), ...);
    }(indices<rank>());
    if constexpr (one_of<typename Source::value_type, T>)
      write_elements(target, node_at_rank<Rank>(source));
    else
      write_elements(target, make_map_node(convert_to<T>(), node_at_rank<Rank>(source)));
  }
}

} // namespace vkk::detail
