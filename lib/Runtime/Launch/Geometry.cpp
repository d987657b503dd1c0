#include "Launch/Geometry.h"

#include "Platform/Message.h"
#include "vkkc/Manifest/Overflow.h"

#include <algorithm>
#include <cstdlib>

namespace vkk::runtime {
namespace {

/// The axis that is `position` places from the fastest.
std::size_t axis_at(std::size_t position, std::size_t rank, Order order) {
  return order == Order::row_major ? rank - 1 - position : position;
}

/// The span, leaving out the axes whose stride is a multiple of `period` unless that is 0.
ByteSpan span_within(const Geometry &geometry, std::int64_t period) {
  ByteSpan span{geometry.byte_offset, geometry.byte_offset + geometry.type.size};
  for (std::size_t axis = 0; axis < geometry.shape.size(); ++axis) {
    std::int64_t stride = geometry.byte_strides[axis];
    if (period == 0 || stride % period != 0)
      (stride < 0 ? span.begin : span.end) += stride * (geometry.shape[axis] - 1);
  }
  return span;
}

bool interleave(const Geometry &first, const Geometry &second, std::int64_t period) {
  ByteSpan one = span_within(first, period);
  ByteSpan other = span_within(second, period);
  std::int64_t distance = ((other.begin - one.begin) % period + period) % period;
  return distance >= one.end - one.begin && distance + (other.end - other.begin) <= period;
}

} // namespace

Geometry dense_geometry(ElementType type, const Shape &shape, Order order) {
  if (type.size == 0 ||
      (type.kind != ElementKind::record && type != ElementType::scalar(type.kind)))
    refuse("an element of type ", type.name(), " cannot have ", type.size, " bytes");
  Geometry geometry{type, 0, shape, shape};
  std::int64_t stride = type.size;
  for (std::size_t position = 0; position < shape.size(); ++position) {
    std::size_t axis = axis_at(position, shape.size(), order);
    geometry.byte_strides[axis] = stride;
    if (shape[axis] < 0)
      refuse("the shape ", shape_name(shape), " has a negative extent");
    if (vkkc::mulOverflows(stride, std::max<std::int64_t>(shape[axis], 1), stride))
      fail(ErrorCode::out_of_memory, "an array of shape ", shape_name(shape), " is too large");
  }
  return geometry;
}

std::int64_t element_count(const Shape &shape) {
  std::int64_t count = 1;
  for (std::int64_t extent : shape)
    count *= extent;
  return count;
}

bool is_dense(const Geometry &geometry, Order order) {
  std::int64_t stride = geometry.type.size;
  for (std::size_t position = 0; position < geometry.shape.size(); ++position) {
    std::size_t axis = axis_at(position, geometry.shape.size(), order);
    if (geometry.shape[axis] != 1 && geometry.byte_strides[axis] != stride)
      return element_count(geometry.shape) == 0;
    stride *= geometry.shape[axis];
  }
  return true;
}

ByteSpan byte_span(const Geometry &geometry) {
  if (element_count(geometry.shape) == 0)
    return {geometry.byte_offset, geometry.byte_offset};
  return span_within(geometry, 0);
}

bool may_share_bytes(const Geometry &first, const Geometry &second) {
  ByteSpan one = byte_span(first);
  ByteSpan other = byte_span(second);
  if (std::max(one.begin, other.begin) >= std::min(one.end, other.end))
    return false;
  // Even and odd elements, two fields, or two halves of each row keep apart modulo a stride.
  return std::ranges::none_of(first.byte_strides, [&](std::int64_t stride) {
    return stride != 0 && interleave(first, second, std::abs(stride));
  });
}

std::string shape_name(const Shape &shape) { return shape.size() == 0 ? "()" : join(shape, "x"); }

} // namespace vkk::runtime
