// Arithmetic on the places of an array's elements.
#pragma once

#include <vkk/runtime/array.h>

namespace vkk::runtime {

/// For a power of two.
template <class T> constexpr T align_down(T value, std::type_identity_t<T> alignment) {
  return value & ~(alignment - 1);
}
template <class T> constexpr T align_up(T value, std::type_identity_t<T> alignment) {
  return align_down<T>(value + alignment - 1, alignment);
}

struct ByteSpan {
  std::int64_t begin = 0, end = 0;
};

/// Throws if the shape has a negative extent or is too large to count.
Geometry dense_geometry(ElementType type, const Shape &shape, Order order);

std::int64_t element_count(const Shape &shape);
bool is_dense(const Geometry &geometry, Order order);

/// From the lowest byte of any element to past the highest. Empty if the array is.
ByteSpan byte_span(const Geometry &geometry);

/// For two views of one buffer. False only if no byte is in both.
bool may_share_bytes(const Geometry &first, const Geometry &second);

/// "4x3", or "()" for rank 0.
std::string shape_name(const Shape &shape);

} // namespace vkk::runtime
