// A mapping says where each element of an N-d array is. It is all the state of a view; unlike a
// view, assigning to it makes it refer elsewhere.
#pragma once

#include <vkk/common/index.h>
#include <vkk/common/layout.h>
#include <vkk/common/traits.h>
#include <vkk/kernel/arrays/builtins.h>

namespace vkk::detail {

template <class Index>
constexpr index_t checked_index(Index index, [[maybe_unused]] index_t extent) {
  // A constant expression rejects a stray access itself.
  if (!__builtin_is_constant_evaluated()) {
#ifdef VKK_CHECK_BOUNDS
    builtin::check_index(static_cast<signed_long>(index), extent);
#else
    builtin::array_index(static_cast<signed_long>(index), extent);
#endif
  }
  return static_cast<index_t>(index);
}

/// Strides count units of `alignof(T)`, so that a view can step from one record's field to the
/// next one's. This is the size of an element in those units.
template <class T> inline constexpr index_t element_units = sizeof(T) / alignof(T);

template <class T> constexpr T* advance_units(T* element, index_t units) {
  if constexpr (element_units<T> == 1) {
    return element + units;
  } else {
    struct alignas(T) unit {};
    using stepped = conditional<__is_same(T, const T), const unit, unit>;
    return reinterpret_cast<T*>(reinterpret_cast<stepped*>(element) + units);
  }
}

template <class T, int Rank, class Layout, class = indices<Rank>> struct mapping;

template <class T, int Rank, int... Axis> struct mapping<T, Rank, strided, sequence<int, Axis...>> {
  T* data;
  index_t extents[Rank];
  index_t strides[Rank];

  /// With no elements yet. Clang would fill `{}` by loops, which keep a mapping out of registers.
  static constexpr mapping starting_at(T* first) { return {first, {0 * Axis...}, {0 * Axis...}}; }

  constexpr index_t size() const { return (extents[Axis] * ...); }
  constexpr mapping with_strides() const { return *this; }

  template <class... Index> constexpr T& at(Index... index) const {
    return *advance_units(data, ((checked_index(index, extents[Axis]) * strides[Axis]) + ...));
  }

  /// Fixes the first axis.
  template <int... Rest> constexpr auto row(index_t index, sequence<int, Rest...>) const {
    return mapping<T, Rank - 1, strided>{
        advance_units(data, index * strides[0]), {extents[Rest + 1]...}, {strides[Rest + 1]...}};
  }
};

template <class T, int Rank, class Layout, int... Axis>
struct mapping<T, Rank, Layout, sequence<int, Axis...>> {
  static constexpr bool is_row_major = __is_same(Layout, row_major);

  T* data;
  index_t extents[Rank];

  constexpr index_t size() const { return (extents[Axis] * ...); }

  /// In elements.
  constexpr index_t stride(int axis) const {
    return (((is_row_major ? Axis > axis : Axis < axis) ? extents[Axis] : 1) * ...);
  }

  constexpr mapping<T, Rank, strided> with_strides() const {
    return {data, {extents[Axis]...}, {stride(Axis) * element_units<T>...}};
  }

  template <class... Index> constexpr T& at(Index... index) const {
    if constexpr (Rank == 1) {
      return data[checked_index(index..., extents[0])];
    } else if constexpr (is_row_major) {
      index_t offset = 0;
      ((offset = offset * extents[Axis] + checked_index(index, extents[Axis])), ...);
      return data[offset];
    } else {
      return data[((checked_index(index, extents[Axis]) * stride(Axis)) + ...)];
    }
  }

  template <int... Rest> constexpr auto row(index_t index, sequence<int, Rest...> rest) const {
    if constexpr (is_row_major)
      return mapping<T, Rank - 1, row_major>{data + index * stride(0), {extents[Rest + 1]...}};
    else
      return with_strides().row(index, rest);
  }
};

} // namespace vkk::detail
