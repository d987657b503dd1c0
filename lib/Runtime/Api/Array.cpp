// Makes arrays and views of them. Upload.cpp and Download.cpp move their contents.
#include "Api/Access.h"
#include "Launch/Geometry.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"
#include "vkkc/Manifest/Overflow.h"

#include <algorithm>

namespace vkk {

using namespace runtime;

namespace {

void check_axis(const Array &array, std::size_t axis) {
  if (axis >= array.rank())
    refuse("an array of rank ", array.rank(), " has no axis ", axis);
}

bool stays_within(const Geometry &geometry, std::int64_t bytes) {
  if (geometry.byte_offset < 0 || geometry.byte_offset > bytes)
    return false;
  if (element_count(geometry.shape) == 0)
    return true;
  for (std::size_t axis = 0; axis < geometry.shape.size(); ++axis) {
    std::int64_t reach = 0;
    if (vkkc::mulOverflows(geometry.byte_strides[axis], geometry.shape[axis] - 1, reach) ||
        reach < -bytes || reach > bytes)
      return false;
  }
  ByteSpan span = byte_span(geometry);
  return span.begin >= 0 && span.end <= bytes;
}

} // namespace

static_assert(Shape::max_rank == vkkc::MaxRank);
static_assert(static_cast<int>(ElementKind::address) ==
              static_cast<int>(vkkc::DataType::Kind::Address));

ElementType ElementType::scalar(ElementKind kind) {
  if (kind >= ElementKind::record)
    refuse("element kind ", static_cast<int>(kind), " is not a scalar");
  return {kind, vkkc::scalarSize(static_cast<vkkc::DataType::Kind>(kind))};
}

std::string ElementType::name() const {
  if (kind >= ElementKind::record)
    return concat("record of ", size, " bytes");
  return std::string(vkkc::typeName(static_cast<vkkc::DataType::Kind>(kind)));
}

Shape::Shape(std::span<const std::int64_t> numbers) {
  for (std::int64_t number : numbers)
    push_back(number);
}

void Shape::push_back(std::int64_t number) {
  if (rank_ == max_rank)
    refuse("an array has at most ", max_rank, " axes");
  numbers_[rank_++] = number;
}

Array::Array(const Queue &queue, ElementType type, const Shape &shape, ArrayOptions options)
    : queue_(queue), geometry_(dense_geometry(type, shape, options.order)), order_(options.order) {
  buffer_bytes_ = size() * type.size;
  DeviceState &device = *Access::device(queue);
  auto lock = device.lock();
  buffer_ = device.allocate(options.memory == Memory::pinned    ? Heap::pinned
                            : options.memory == Memory::managed ? Heap::managed
                                                                : Heap::device,
                            size_bytes());
}

// Swapping lets the old buffer go before the old device, which owns its pool.
Array &Array::operator=(Array other) noexcept {
  std::swap(queue_, other.queue_);
  std::swap(buffer_, other.buffer_);
  buffer_bytes_ = other.buffer_bytes_;
  geometry_ = other.geometry_;
  order_ = other.order_;
  return *this;
}

std::int64_t Array::size() const { return element_count(shape()); }

void *Array::data() const {
  if (buffer_->mapped == nullptr)
    refuse("only a pinned array has memory that the host can reach");
  DeviceState &device = *Access::device(queue_);
  auto lock = device.lock();
  device.wait_for_uses(lock, *buffer_, true);
  return buffer_->mapped + geometry_.byte_offset;
}

std::uint64_t Array::address() const {
  if (buffer_->address == 0)
    fail(ErrorCode::unsupported, "the array has no device address: that needs bufferDeviceAddress");
  return buffer_->address + static_cast<std::uint64_t>(geometry_.byte_offset);
}

void Array::set_name(std::string_view name) const {
  Access::device(queue_)->set_name(*buffer_, name);
}

Array Array::sliced(std::size_t axis, const slice &part) const {
  check_axis(*this, axis);
  if (part.step() == 0)
    refuse("a slice's step cannot be 0");
  slice::selection chosen = part.select(shape()[axis]);
  Array view = *this;
  view.geometry_.shape[axis] = chosen.count;
  if (view.size() > 0)
    view.geometry_.byte_offset += chosen.start * geometry_.byte_strides[axis];
  if (chosen.count > 1)
    view.geometry_.byte_strides[axis] *= chosen.step;
  return view;
}

Array Array::with_new_axis(std::size_t axis) const {
  if (axis != rank())
    check_axis(*this, axis);
  Array view = *this;
  view.geometry_.shape = view.geometry_.byte_strides = {};
  for (std::size_t at = 0; at <= rank(); ++at) {
    std::size_t old = at < axis ? at : at - 1;
    view.geometry_.shape.push_back(at == axis ? 1 : shape()[old]);
    view.geometry_.byte_strides.push_back(at == axis ? 0 : geometry_.byte_strides[old]);
  }
  return view;
}

Array Array::indexed(std::size_t axis, std::int64_t index) const {
  check_axis(*this, axis);
  if (index < -shape()[axis] || index >= shape()[axis])
    refuse("index ", index, " is outside an axis of extent ", shape()[axis]);
  Array view = sliced(axis, slice(index, none));
  view.geometry_.shape = view.geometry_.byte_strides = {};
  for (std::size_t kept = 0; kept < rank(); ++kept) {
    if (kept == axis)
      continue;
    view.geometry_.shape.push_back(shape()[kept]);
    view.geometry_.byte_strides.push_back(geometry_.byte_strides[kept]);
  }
  return view;
}

Array Array::transposed() const {
  Array view = *this;
  for (std::size_t axis = 0; axis < rank(); ++axis) {
    view.geometry_.shape[axis] = shape()[rank() - 1 - axis];
    view.geometry_.byte_strides[axis] = geometry_.byte_strides[rank() - 1 - axis];
  }
  return view;
}

Array Array::reshaped(const Shape &shape) const {
  Array view = *this;
  view.geometry_ = dense_geometry(type(), shape, order_);
  view.geometry_.byte_offset = geometry_.byte_offset;
  if (view.size() != size())
    refuse("an array of shape ", shape_name(geometry_.shape), " cannot become ", shape_name(shape));
  if (!is_dense(geometry_, order_))
    refuse("only a dense array can be reshaped");
  return view;
}

Array Array::viewed(const Geometry &geometry) const {
  dense_geometry(geometry.type, geometry.shape, order_); // Checks the type and the shape.
  if (geometry.byte_strides.size() != geometry.shape.size())
    refuse("a view needs one stride for each axis");
  if (!stays_within(geometry, buffer_bytes_))
    refuse("the view reaches outside the array's ", buffer_bytes_, " bytes");
  Array view = *this;
  view.geometry_ = geometry;
  return view;
}

Array Array::on(const Queue &queue) const {
  if (Access::device(queue) != Access::device(queue_))
    refuse("an array cannot move to a queue of another device");
  Array view = *this;
  view.queue_ = queue;
  return view;
}

void Array::require_type(ElementType host_type) const {
  if (host_type != type())
    refuse("the array holds ", type().name(), ", not ", host_type.name());
}

} // namespace vkk
