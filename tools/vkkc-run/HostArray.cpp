#include "HostArray.h"
#include "vkkc/Manifest/Overflow.h"

#include <algorithm>

namespace vkk::run {
namespace {

void encode_lists(const Literal &value, std::span<const std::int64_t> shape, HostArray &array) {
  if (shape.empty()) {
    array.bytes.resize(array.bytes.size() + array.type.Size);
    return encode_element(value, array.type, &array.bytes[array.bytes.size() - array.type.Size]);
  }
  if (value.kind != Literal::Kind::list || std::ssize(value.items) != shape[0])
    throw InputError("the lists are ragged: expected another list of " + std::to_string(shape[0]));
  for (const Literal &item : value.items)
    encode_lists(item, shape.subspan(1), array);
}

void print_lists(const DataType &type, std::span<const std::int64_t> shape, const std::byte *&next,
                 std::string &out) {
  if (shape.empty())
    return print_element(type, std::exchange(next, next + type.Size), out);
  out += '[';
  for (std::int64_t i = 0; i < shape[0]; ++i) {
    out += i == 0 ? "" : ", ";
    print_lists(type, shape.subspan(1), next, out);
  }
  out += ']';
}

/// Moves the last axes into the element, until it has as many as `type`.
void gather_axes(HostArray &array, const DataType &type) {
  if (type.Is != DataType::Kind::Array)
    return;
  gather_axes(array, element_of(type));
  if (array.shape.empty() || array.shape.back() != type.Count)
    throw InputError("elements of " + vkkc::describeType(type) + " need a last axis of " +
                     std::to_string(type.Count));
  array = reordered(std::move(array), Order::row_major);
  array.type = array_type(array.type, type.Count);
  array.shape.pop_back();
}

} // namespace

std::size_t byte_size(const DataType &type, std::span<const std::int64_t> shape) {
  std::int64_t bytes = type.Size;
  for (std::int64_t extent : shape)
    if (extent < 0 || vkkc::mulOverflows(bytes, std::max<std::int64_t>(extent, 1), bytes))
      throw InputError("the shape is negative or too large");
  return std::ranges::count(shape, 0) != 0 ? 0 : static_cast<std::size_t>(bytes);
}

HostArray from_literal(const Literal &value, const DataType &type, std::size_t rank) {
  HostArray array{type, {}, Order::row_major, {}};
  for (const Literal *first = &value; first != nullptr && first->kind == Literal::Kind::list;
       first = first->items.empty() ? nullptr : first->items.data())
    array.shape.push_back(std::ssize(first->items));
  if (!array.shape.empty() && array.shape.back() == 0)
    array.shape.resize(std::max(rank, array.shape.size()));
  else
    array.shape.resize(array.shape.size() - std::min(array.shape.size(), list_depth(type)));
  encode_lists(value, array.shape, array);
  return array;
}

HostArray converted(HostArray array, const DataType &type, Warnings &warnings) {
  gather_axes(array, type);
  Conversion conversion(array.type, type, warnings);
  if (!conversion.is_identity()) {
    std::vector<std::byte> bytes(byte_size(type, array.shape));
    for (std::size_t i = 0; i < bytes.size() / type.Size; ++i)
      conversion.apply(array.bytes.data() + i * array.type.Size, &bytes[i * type.Size]);
    array.bytes = std::move(bytes);
  }
  array.type = type;
  return array;
}

HostArray reordered(HostArray array, Order order) {
  if (std::exchange(array.order, order) == order || array.shape.size() < 2)
    return array;
  // From the axis that is now fastest to the one that was.
  std::vector<std::int64_t> extents = array.shape;
  if (order == Order::row_major)
    std::ranges::reverse(extents);
  std::vector<std::int64_t> old_strides(extents.size(), array.type.Size);
  for (std::size_t axis = extents.size() - 1; axis > 0; --axis)
    old_strides[axis - 1] = old_strides[axis] * extents[axis];

  std::vector<std::byte> bytes(array.bytes.size());
  std::vector<std::int64_t> index(extents.size());
  std::int64_t from = 0;
  for (std::size_t to = 0; to < bytes.size(); to += array.type.Size) {
    std::copy_n(array.bytes.begin() + from, array.type.Size, &bytes[to]);
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
      from += old_strides[axis];
      if (++index[axis] < extents[axis])
        break;
      from -= old_strides[axis] * std::exchange(index[axis], 0);
    }
  }
  array.bytes = std::move(bytes);
  return array;
}

std::string to_text(HostArray array) {
  array = reordered(std::move(array), Order::row_major);
  std::string out;
  const std::byte *next = array.bytes.data();
  print_lists(array.type, array.shape, next, out);
  return out;
}

} // namespace vkk::run
