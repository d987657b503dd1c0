// The module vkk._runtime: the runtime's C++ API, for the Python package around it.
#pragma once

#include <vkk/runtime.h>

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

namespace vkk::python {

namespace nb = nanobind;
using namespace nb::literals;

/// For every call that takes a device's lock. Its holder may need the GIL, to print. The function
/// must then make no Python object, and no nb::ndarray, which uses Python's allocator.
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// An ElementType's kind and size.
using Element = std::pair<std::uint8_t, std::uint32_t>;
inline ElementType type_of(Element element) { return {ElementKind{element.first}, element.second}; }
inline Element element_of(ElementType type) {
  return {static_cast<std::uint8_t>(type.kind), type.size};
}

inline Size3 size3_of(const std::vector<std::int64_t> &sizes) {
  Size3 size;
  for (std::int64_t number : sizes)
    size.numbers.at(size.dimensions++) = number;
  return size;
}

struct Storage {
  Array array;
  /// Whether CUDA uses the buffer too. All its views have the same flag.
  std::shared_ptr<bool> is_shared = std::make_shared<bool>(false);
};

void translate_errors();
void bind_devices(nb::module_ &module);
void bind_storage(nb::module_ &module);
void bind_images(nb::module_ &module);
void bind_kernels(nb::module_ &module);

} // namespace vkk::python
