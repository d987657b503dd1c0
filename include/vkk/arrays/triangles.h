// triu and tril.
#pragma once

#include <vkk/arrays/generators.h>

namespace vkk {
namespace detail {

template <bool Upper> struct keep_triangle {
  template <class T> T operator()(const T& element, index_t height) const {
    return (Upper ? height >= 0 : height <= 0) ? element : T();
  }
};

template <bool Upper, class Array> auto triangle(const Array& array, index_t k) {
  auto elements = as_expression(array);
  if constexpr (Array::rank == 1) {
    // As in NumPy, a vector stands for each row of a square matrix.
    const index_t square[] = {array.extent(0), array.extent(0)};
    return triangle<Upper>(make_expression(node_at_rank<2>(elements), square), k);
  } else {
    return map_alike(keep_triangle<Upper>(), elements, heights_above(elements.extents(), k));
  }
}

} // namespace detail

/// Zeros below diagonal `k` of the last two axes.
template <detail::array_like Array> auto triu(const Array& array, index_t k = 0) {
  return detail::triangle<true>(array, k);
}
VKK_KEEP_TEMPORARIES(triu)

/// Zeros above diagonal `k` of the last two axes.
template <detail::array_like Array> auto tril(const Array& array, index_t k = 0) {
  return detail::triangle<false>(array, k);
}
VKK_KEEP_TEMPORARIES(tril)

} // namespace vkk
