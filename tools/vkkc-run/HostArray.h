// A dense array in the host's memory.
#pragma once

#include "Elements.h"
#include <vkk/runtime/array.h>

namespace vkk::run {

struct HostArray {
  DataType type;
  std::vector<std::int64_t> shape;
  Order order = Order::row_major;
  std::vector<std::byte> bytes;
};

/// Throws if it would overflow.
std::size_t byte_size(const DataType &type, std::span<const std::int64_t> shape);

/// Nested lists of elements. An empty list has as many axes as `rank` asks for.
HostArray from_literal(const Literal &value, const DataType &type, std::size_t rank);

/// As in NumPy, an element that is itself an array takes the last axes.
HostArray converted(HostArray array, const DataType &type, Warnings &warnings);
HostArray reordered(HostArray array, Order order);

/// Nested lists, on one line.
std::string to_text(HostArray array);

} // namespace vkk::run
