#include "Copies.h"

#include "Context.h"
#include "Errors.h"
#include "Registry.h"
#include "TextureArrays.h"

#include <cstring>

namespace vkk::cuda {
namespace {

/// A box of bytes on one side of a copy.
class Region {
public:
  Region(const cudaPitchedPtr &memory, const cudaPos &corner, const cudaExtent &extent)
      : extent_(extent), pitch_(memory.pitch), slice_pitch_(memory.pitch * memory.ysize),
        first_(static_cast<std::byte *>(memory.ptr) + corner.x + corner.y * pitch_ +
               corner.z * slice_pitch_) {
    require(memory.ptr != nullptr);
    require(extent.height * extent.depth == 1 || pitch_ >= extent.width,
            cudaErrorInvalidPitchValue);
    require(extent.depth == 1 || memory.ysize >= extent.height);
    std::optional<Place> place = Context::usable().allocations.find(first_);
    if (!place || place->offset == place->allocation.memory.size())
      return;
    const Array &whole = place->allocation.memory;
    std::size_t span = (extent.depth - 1) * slice_pitch_ + (extent.height - 1) * pitch_;
    std::size_t room = whole.size_bytes() - static_cast<std::size_t>(place->offset);
    require(extent.width <= room && span <= room - extent.width);
    is_on_host = place->allocation.on_host != nullptr;
    writes = place->allocation.writes;
    array = whole.viewed({whole.type(),
                          place->offset,
                          {extent.depth, extent.height, extent.width},
                          {slice_pitch_, pitch_, 1}});
  }

  bool is_dense() const {
    return (extent_.height == 1 || pitch_ == extent_.width) &&
           (extent_.depth == 1 || slice_pitch_ == extent_.width * extent_.height);
  }

  // These are for memory of the host.

  std::span<std::byte> bytes() const {
    return {first_, extent_.width * extent_.height * extent_.depth};
  }

  std::vector<std::byte> gather() const {
    std::vector<std::byte> dense(bytes().size());
    for_each_row(
        [&](std::byte *row, std::size_t at) { std::memcpy(&dense[at], row, extent_.width); });
    return dense;
  }

  void scatter(std::span<const std::byte> dense) const {
    for_each_row(
        [&](std::byte *row, std::size_t at) { std::memmove(row, &dense[at], extent_.width); });
  }

  /// Absent for ordinary memory of the host.
  std::optional<Array> array;
  bool is_on_host = true;
  std::shared_ptr<ArrayWrites> writes;

private:
  template <class Visitor> void for_each_row(Visitor visit) const {
    for (std::size_t z = 0; z < extent_.depth; ++z)
      for (std::size_t y = 0; y < extent_.height; ++y)
        visit(first_ + z * slice_pitch_ + y * pitch_, (z * extent_.height + y) * extent_.width);
  }

  cudaExtent extent_;
  std::size_t pitch_, slice_pitch_;
  std::byte *first_;
};

bool is_empty(const cudaExtent &extent) {
  return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

void copy_between(const Region &to, const Region &from) {
  Context &context = Context::usable();
  if (to.array && from.array)
    return context.note(to.array->copy_from(*from.array));
  if (to.array && from.is_dense())
    return context.note(to.array->upload_bytes(from.bytes()));
  if (to.array)
    return context.note(to.array->upload_bytes(from.gather()));

  // A download from pinned memory would not wait for a kernel that has only its address.
  if (from.is_on_host)
    context.wait();
  if (from.array && to.is_dense())
    return from.array->download_bytes(to.bytes());
  if (!from.array && from.is_dense())
    return to.scatter(from.bytes());
  to.scatter(from.array ? [&] {
    std::vector<std::byte> dense(from.bytes().size());
    from.array->download_bytes(dense);
    return dense;
  }()
                        : from.gather());
}

cudaMemcpy3DParms rows(void *to, std::size_t to_pitch, const void *from, std::size_t from_pitch,
                       std::size_t width, std::size_t height, cudaMemcpyKind kind) {
  cudaMemcpy3DParms copy{};
  copy.dstPtr = {to, to_pitch, width, height};
  copy.srcPtr = {const_cast<void *>(from), from_pitch, width, height};
  copy.extent = {width, height, 1};
  copy.kind = kind;
  return copy;
}

bool is_pinned(const void *pointer) {
  std::optional<Place> place = Context::usable().allocations.find(pointer);
  return place && place->allocation.on_host != nullptr;
}

/// The functions without `Async` return once the host may use its side of the memory again.
template <class Maker> cudaError_t run_now(const void *to, const void *from, Maker make) {
  return guarded([&] {
    make()();
    if (is_pinned(to) || is_pinned(from))
      Context::usable().wait();
  });
}

Work filling_bytes(const cudaPitchedPtr &to, const cudaExtent &extent, unsigned value,
                   unsigned element_bytes = 1) {
  if (is_empty(extent))
    return [] {};
  Region region(to, {}, extent);
  require(region.array.has_value());
  Geometry geometry = region.array->geometry();
  geometry.type = ElementType::record(element_bytes);
  geometry.shape[2] /= element_bytes;
  geometry.byte_strides[2] = element_bytes;
  return [array = region.array->viewed(geometry), value] {
    Context::usable().note(
        array.fill_bytes(std::as_bytes(std::span(&value, 1)).first(array.type().size)));
  };
}

void *within_variable(const void *symbol, std::size_t offset, std::size_t bytes) {
  Allocation variable = find_variable(symbol);
  require(offset <= variable.memory.size_bytes() && bytes <= variable.memory.size_bytes() - offset);
  return static_cast<std::byte *>(variable.pointer()) + offset;
}

} // namespace

Work copying(const cudaMemcpy3DParms &given) {
  cudaMemcpy3DParms copy = without_arrays(given);
  require(static_cast<unsigned>(copy.kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  if (is_empty(copy.extent))
    return [] {};
  Region to(copy.dstPtr, copy.dstPos, copy.extent);
  Region from(copy.srcPtr, copy.srcPos, copy.extent);
  // Otherwise a pointer that has been freed would be taken for one of the host's.
  bool is_between_devices = copy.kind == cudaMemcpyDeviceToDevice;
  require(to.array || (copy.kind != cudaMemcpyHostToDevice && !is_between_devices));
  require(from.array || (copy.kind != cudaMemcpyDeviceToHost && !is_between_devices));
  return [=] {
    copy_between(to, from);
    if (to.writes)
      ++to.writes->copies;
  };
}

Work copying(void *to, const void *from, std::size_t bytes, cudaMemcpyKind kind) {
  return copying(rows(to, bytes, from, bytes, bytes, 1, kind));
}

Work filling(const cudaMemsetParams &fill) {
  require(fill.elementSize == 1 || fill.elementSize == 2 || fill.elementSize == 4);
  return filling_bytes({fill.dst, fill.pitch, 0, fill.height},
                       {fill.width * fill.elementSize, fill.height, 1}, fill.value,
                       fill.elementSize);
}

} // namespace vkk::cuda

using namespace vkk::cuda;

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  return run_now(to, from, [&] { return copying(to, from, bytes, kind); });
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return guarded([&] { submit(stream, copying(to, from, bytes, kind)); });
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device,
                           size_t bytes) {
  return cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes, nullptr);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t bytes, cudaStream_t stream) {
  return guarded([&] {
    check_device(to_device);
    check_device(from_device);
    submit(stream, copying(to, from, bytes, cudaMemcpyDeviceToDevice));
  });
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return run_now(
      to, from, [&] { return copying(rows(to, to_pitch, from, from_pitch, width, height, kind)); });
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return guarded(
      [&] { submit(stream, copying(rows(to, to_pitch, from, from_pitch, width, height, kind))); });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy) {
  if (copy == nullptr)
    return cudaMemcpy3DAsync(copy, nullptr);
  return run_now(copy->dstPtr.ptr, copy->srcPtr.ptr, [&] { return copying(*copy); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy, cudaStream_t stream) {
  return guarded([&] { submit(stream, copying(result_in(copy))); });
}

cudaError_t cudaMemset(void *to, int byte, size_t bytes) {
  return cudaMemset2D(to, bytes, byte, bytes, 1);
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream) {
  return cudaMemset2DAsync(to, bytes, byte, bytes, 1, stream);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height) {
  return cudaMemset3D({to, pitch, width, height}, byte, {width, height, 1});
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream) {
  return cudaMemset3DAsync({to, pitch, width, height}, byte, {width, height, 1}, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent) {
  return run_now(to.ptr, nullptr,
                 [&] { return filling_bytes(to, extent, static_cast<unsigned>(byte)); });
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int byte, cudaExtent extent, cudaStream_t stream) {
  return guarded([&] { submit(stream, filling_bytes(to, extent, static_cast<unsigned>(byte))); });
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  void *to = nullptr;
  cudaError_t status = guarded([&] { to = within_variable(symbol, offset, bytes); });
  return status != cudaSuccess ? status : cudaMemcpy(to, from, bytes, kind);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  void *from = nullptr;
  cudaError_t status = guarded([&] { from = within_variable(symbol, offset, bytes); });
  return status != cudaSuccess ? status : cudaMemcpy(to, from, bytes, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return guarded(
      [&] { submit(stream, copying(within_variable(symbol, offset, bytes), from, bytes, kind)); });
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return guarded(
      [&] { submit(stream, copying(to, within_variable(symbol, offset, bytes), bytes, kind)); });
}
