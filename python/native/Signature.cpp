#include "Signature.h"

#include <algorithm>

namespace vkk::python {
namespace {

nb::str interned(const char *text) { return nb::steal<nb::str>(PyUnicode_InternFromString(text)); }

bool is_instance(nb::handle object, nb::handle type) {
  return PyType_IsSubtype(Py_TYPE(object.ptr()), reinterpret_cast<PyTypeObject *>(type.ptr())) != 0;
}

/// Whether the axes from `first` on are dense.
bool is_dense_from(const Geometry &geometry, std::size_t first, Order order) {
  std::int64_t stride = geometry.type.size;
  for (std::size_t count = first; count < geometry.shape.size(); ++count) {
    std::size_t axis =
        order == Order::row_major ? geometry.shape.size() - 1 - count + first : count;
    if (geometry.shape[axis] != 1 && geometry.byte_strides[axis] != stride)
      return false;
    stride *= geometry.shape[axis];
  }
  return true;
}

/// With the last axes as one element of `type`, if they are `inner` and dense.
std::optional<Geometry> merged(const Geometry &geometry, const Shape &inner, ElementType type) {
  if (geometry.shape.size() < inner.size())
    return std::nullopt;
  std::size_t rank = geometry.shape.size() - inner.size();
  if (!std::equal(inner.begin(), inner.end(), geometry.shape.begin() + rank) ||
      !is_dense_from(geometry, rank, Order::row_major))
    return std::nullopt;
  return Geometry{type, geometry.byte_offset, std::span(geometry.shape.begin(), rank),
                  std::span(geometry.byte_strides.begin(), rank)};
}

/// No type is aligned to more than the largest power of two that divides its size.
bool is_surely_aligned(const Geometry &geometry) {
  std::int64_t steps = geometry.byte_offset;
  for (std::int64_t stride : geometry.byte_strides)
    steps |= stride;
  return std::countr_zero(static_cast<std::uint64_t>(steps)) >=
         std::countr_zero(geometry.type.size);
}

bool repeats_elements(const Geometry &geometry) {
  for (std::size_t axis = 0; axis < geometry.shape.size(); ++axis)
    if (geometry.byte_strides[axis] == 0 && geometry.shape[axis] > 1)
      return true;
  return false;
}

} // namespace

Signature::Signature(Kernel kernel)
    : kernel(std::move(kernel)), expected_(this->kernel.parameters().size()),
      node_name_(interned("_node")), storage_name_(interned("storage")),
      dtype_name_(interned("dtype")), array_class_(nb::module_::import_("vkk").attr("Array")),
      real_class_(nb::module_::import_("numpy").attr("float32")),
      integer_class_(nb::module_::import_("numpy").attr("integer")) {
  for (std::size_t position = 0; position < expected_.size(); ++position)
    positions_[interned(this->kernel.parameters()[position].name.c_str())] = position;
}

void Signature::expect(std::size_t position, std::string_view layout, nb::object dtype,
                       const std::vector<std::int64_t> &inner) {
  std::optional<Order> order;
  if (layout != "strided")
    order = layout == "column_major" ? Order::column_major : Order::row_major;
  expected_.at(position) = {order, std::move(dtype), Shape(inner)};
}

const Array *Signature::usable_array(std::size_t position, nb::handle given,
                                     ReadyArguments &ready) const {
  const Parameter &parameter = kernel.parameters()[position];
  const Expected &expected = expected_[position];
  const Storage *storage = nullptr;
  if (!is_instance(given, array_class_) ||
      !nb::try_cast(nb::getattr(nb::getattr(given, node_name_), storage_name_), storage) ||
      storage == nullptr || *storage->is_shared)
    return nullptr;
  const Array *array = &storage->array;
  if (parameter.type.kind == ElementKind::record) {
    std::optional<Geometry> records = merged(array->geometry(), expected.inner, parameter.type);
    if (!records || !nb::getattr(given, dtype_name_).equal(expected.dtype))
      return nullptr;
    ready.views.reserve(expected_.size()); // So that the earlier ones stay in place.
    array = &ready.views.emplace_back(array->viewed(*records));
  }
  const Geometry &geometry = array->geometry();
  bool fits = geometry.type == parameter.type && is_surely_aligned(geometry) &&
              (expected.order ? is_dense_from(geometry, 0, *expected.order)
                              : !(parameter.written && repeats_elements(geometry)));
  return fits ? array : nullptr;
}

bool Signature::take_one(std::size_t position, nb::handle given, ReadyArguments &ready) const {
  const Parameter &parameter = kernel.parameters()[position];
  std::int64_t integer = 0;
  if (parameter.kind == ParameterKind::pointer || parameter.kind == ParameterKind::view) {
    const Array *array = usable_array(position, given, ready);
    if (array == nullptr)
      return false;
    ready.arguments[position] = *array;
  } else if (PyFloat_Check(given.ptr()) || is_instance(given, real_class_)) {
    ready.arguments[position] = PyFloat_AsDouble(given.ptr());
  } else if ((PyLong_Check(given.ptr()) || is_instance(given, integer_class_)) &&
             nb::try_cast(given, integer)) {
    ready.arguments[position] = integer;
  } else {
    return false;
  }
  return true;
}

bool Signature::take(const nb::tuple &by_position, const nb::dict &by_name,
                     ReadyArguments &ready) const {
  if (by_position.size() + by_name.size() != expected_.size())
    return false;
  ready.arguments.assign(expected_.size(), nullptr);
  std::size_t count = 0;
  for (nb::handle given : by_position)
    if (!take_one(count++, given, ready))
      return false;
  for (auto [name, given] : by_name) {
    PyObject *position = PyDict_GetItem(positions_.ptr(), name.ptr());
    if (position == nullptr || PyLong_AsSize_t(position) < count ||
        !take_one(PyLong_AsSize_t(position), given, ready))
      return false;
  }
  // With no array on a device, the call needs the default device, and waits.
  return std::ranges::any_of(ready.arguments, [](const Argument &argument) {
    return std::holds_alternative<const Array *>(argument.value);
  });
}

} // namespace vkk::python
