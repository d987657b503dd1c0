// Arrays as the runtime sees them. The host's side of a transfer is always in C order.
#include "Bindings.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/tuple.h>

namespace vkk::python {
namespace {

using Numbers = std::vector<std::int64_t>;
template <class Byte>
using HostBytes = nb::ndarray<nb::numpy, Byte, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class Byte> std::span<Byte> span_of(const HostBytes<Byte> &bytes) {
  return {bytes.data(), bytes.size()};
}

/// Tensors in a CUDA device's memory, for DLPack. Their strides count elements.
void bind_cuda_tensors(nb::module_ &module) {
  using Type = std::pair<std::uint8_t, std::uint8_t>;
  using Tensor = nb::ndarray<nb::ro, nb::device::cuda>;
  module.def(
      "export_cuda_tensor",
      [](nb::handle owner, std::uintptr_t address, int ordinal, Type type,
         const std::vector<std::size_t> &shape, const Numbers &strides) {
        return nb::ndarray<nb::array_api>(
            std::bit_cast<void *>(address), shape.size(), shape.data(), owner, strides.data(),
            {type.first, type.second, 1}, nb::device::cuda::value, ordinal);
      },
      "owner"_a, "address"_a, "ordinal"_a, "type"_a, "shape"_a, "strides"_a,
      nb::rv_policy::reference,
      nb::sig("def export_cuda_tensor(owner: object, address: int, ordinal: int, type: tuple[int, "
              "int], shape: collections.abc.Sequence[int], strides: collections.abc.Sequence[int]) "
              "-> typing.Any"));
  module.def(
      "describe_cuda_tensor",
      [](const Tensor &tensor) {
        return std::tuple(std::bit_cast<std::uintptr_t>(tensor.data()),
                          Type(tensor.dtype().code, tensor.dtype().bits),
                          Numbers(tensor.shape_ptr(), tensor.shape_ptr() + tensor.ndim()),
                          Numbers(tensor.stride_ptr(), tensor.stride_ptr() + tensor.ndim()));
      },
      "tensor"_a.noconvert(),
      nb::sig("def describe_cuda_tensor(tensor: object) -> tuple[int, tuple[int, int], list[int], "
              "list[int]]"));
}

} // namespace

void bind_storage(nb::module_ &module) {
  nb::class_<Storage>(module, "Storage")
      .def_static(
          "allocate",
          [](const Queue &queue, Element element, const Numbers &shape, bool pinned) {
            return Storage{Array(queue, type_of(element), Shape(shape),
                                 {.memory = pinned ? Memory::pinned : Memory::device})};
          },
          "queue"_a, "element"_a, "shape"_a, "pinned"_a, WithoutGil())
      .def(
          "viewed",
          [](const Storage &self, Element element, std::int64_t offset, const Numbers &shape,
             const Numbers &strides) {
            return Storage{
                self.array.viewed({type_of(element), offset, Shape(shape), Shape(strides)}),
                self.is_shared};
          },
          "element"_a, "offset"_a, "shape"_a, "strides"_a)
      .def(
          "on",
          [](const Storage &self, const Queue &queue) {
            return Storage{self.array.on(queue), self.is_shared};
          },
          "queue"_a)
      .def_prop_ro("element", [](const Storage &self) { return element_of(self.array.type()); })
      .def_prop_ro("shape",
                   [](const Storage &self) {
                     return Numbers(self.array.shape().begin(), self.array.shape().end());
                   })
      .def_prop_ro("address", [](const Storage &self) { return self.array.address(); })
      .def_prop_rw(
          "is_shared", [](const Storage &self) { return *self.is_shared; },
          [](const Storage &self, bool value) { *self.is_shared = value; })
      .def(
          "upload",
          [](const Storage &self, const HostBytes<const std::uint8_t> &bytes) {
            return self.array.upload_bytes(std::as_bytes(span_of(bytes)));
          },
          "bytes"_a.noconvert(), WithoutGil())
      .def(
          "fill",
          [](const Storage &self, const HostBytes<const std::uint8_t> &element) {
            return self.array.fill_bytes(std::as_bytes(span_of(element)));
          },
          "element"_a.noconvert(), WithoutGil())
      .def(
          "download",
          [](const Storage &self, const HostBytes<std::uint8_t> &bytes) {
            self.array.download_bytes(std::as_writable_bytes(span_of(bytes)));
          },
          "bytes"_a.noconvert(), WithoutGil())
      .def(
          "copy_from",
          [](const Storage &self, const Storage &source) {
            return self.array.copy_from(source.array);
          },
          "source"_a, WithoutGil())
      .def(
          "mapped",
          [](const Storage &self) {
            void *data = [&] {
              nb::gil_scoped_release release;
              return self.array.data();
            }();
            return HostBytes<std::uint8_t>(data, {self.array.size_bytes()});
          },
          nb::rv_policy::reference_internal)
      .def(
          "export_memory",
          [](const Storage &self) {
            ExportedMemory memory = export_memory(self.array);
            return std::tuple(memory.descriptor, memory.bytes, memory.offset, memory.is_dedicated);
          },
          WithoutGil());
  bind_cuda_tensors(module);
}

} // namespace vkk::python
