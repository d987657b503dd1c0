// The functions that allocate memory, and that tell about it. Managed memory is pinned memory.
#include "Context.h"
#include "Errors.h"
#include "Properties.h"
#include "Registry.h"
#include "Streams.h"

#include <bit>
#include <set>

namespace vkk::cuda {
namespace {

constexpr std::size_t pitch_alignment = 256;

void *allocate(std::size_t bytes, cudaMemoryType type) {
  Context &context = Context::usable();
  if (bytes == 0)
    return nullptr;
  return context.allocations.add(context.allocate(bytes, type));
}

cudaError_t allocate_into(void **pointer, std::size_t bytes, cudaMemoryType type) {
  return guarded([&] {
    result_in(pointer) = nullptr;
    *pointer = allocate(bytes, type);
  });
}

cudaError_t release(void *pointer, std::initializer_list<cudaMemoryType> types) {
  return guarded([&] {
    Context &context = Context::usable();
    if (pointer == nullptr)
      return;
    // Nothing tells which memory a pending kernel reaches through its pointers.
    context.wait();
    context.allocations.remove(pointer, types);
  });
}

std::size_t product(std::size_t first, std::size_t second) {
  std::size_t result = 0;
  require(!__builtin_mul_overflow(first, second, &result), cudaErrorMemoryAllocation);
  return result;
}

/// Copies treat it as any other memory of the host.
struct RegisteredMemory {
  std::mutex mutex;
  std::set<const void *> starts;

  static RegisteredMemory &get() {
    static RegisteredMemory &only = *new RegisteredMemory;
    return only;
  }
};

cudaError_t check_is_managed(const void *pointer) {
  return guarded([&] {
    std::optional<Place> place = Context::usable().allocations.find(pointer);
    require(place && place->allocation.type == cudaMemoryTypeManaged);
  });
}

} // namespace
} // namespace vkk::cuda

/// The runtime's own pool serves every allocation.
struct CUmemPoolHandle_st {
  std::atomic<std::uint64_t> release_threshold;
};

using namespace vkk::cuda;

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
  return allocate_into(pointer, bytes, cudaMemoryTypeDevice);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
  return guarded([&] {
    result_in(pitch) =
        product(width / pitch_alignment + (width % pitch_alignment != 0 ? 1 : 0), pitch_alignment);
    result_in(pointer) = allocate(product(*pitch, height), cudaMemoryTypeDevice);
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *pointer, cudaExtent extent) {
  std::size_t rows = 0;
  cudaError_t status = guarded([&] {
    result_in(pointer) = {nullptr, 0, extent.width, extent.height};
    rows = product(extent.height, extent.depth);
  });
  return status != cudaSuccess
             ? status
             : cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, rows);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned /*flags*/) {
  return allocate_into(pointer, bytes, cudaMemoryTypeManaged);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes) {
  return allocate_into(pointer, bytes, cudaMemoryTypeHost);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned /*flags*/) {
  return cudaMallocHost(pointer, bytes);
}

cudaError_t cudaFree(void *pointer) {
  return release(pointer, {cudaMemoryTypeDevice, cudaMemoryTypeManaged});
}

cudaError_t cudaFreeHost(void *pointer) { return release(pointer, {cudaMemoryTypeHost}); }

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
  cudaError_t status = guarded([&] { refuse_if_capturing(stream); });
  return status != cudaSuccess ? status : cudaMalloc(pointer, bytes);
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t bytes, cudaMemPool_t /*pool*/,
                                    cudaStream_t stream) {
  return cudaMallocAsync(pointer, bytes, stream);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
  return guarded([&] {
    refuse_if_capturing(stream);
    if (Context &context = Context::usable(); pointer != nullptr)
      context.free_later(context.allocations.remove(pointer, {cudaMemoryTypeDevice}));
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
  static CUmemPoolHandle_st only;
  return guarded([&] {
    check_device(device);
    result_in(pool) = &only;
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr /*which*/, void *value) {
  return guarded(
      [&] { result_in(static_cast<std::uint64_t *>(value)) = result_in(pool).release_threshold; });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr /*which*/, void *value) {
  return guarded(
      [&] { result_in(pool).release_threshold = result_in(static_cast<std::uint64_t *>(value)); });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t /*pool*/, size_t /*kept_bytes*/) {
  return guarded([] { Context::usable().device.trim(); });
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned /*flags*/) {
  return guarded([&] {
    require(pointer != nullptr && bytes != 0);
    std::scoped_lock lock(RegisteredMemory::get().mutex);
    require(RegisteredMemory::get().starts.insert(pointer).second,
            cudaErrorHostMemoryAlreadyRegistered);
  });
}

cudaError_t cudaHostUnregister(void *pointer) {
  return guarded([&] {
    std::scoped_lock lock(RegisteredMemory::get().mutex);
    require(RegisteredMemory::get().starts.erase(pointer) != 0, cudaErrorHostMemoryNotRegistered);
  });
}

cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned /*flags*/) {
  return guarded([&] {
    Allocations &allocations = Context::usable().allocations;
    if (std::optional<Place> place = allocations.find(on_host);
        !place || place->allocation.on_host == nullptr)
      throw Failure{cudaErrorInvalidValue,
                    "kernels reach only the host memory of cudaHostAlloc, cudaMallocHost and "
                    "cudaMallocManaged, and not that of cudaHostRegister"};
    result_in(on_device) =
        std::bit_cast<void *>(allocations.device_address(std::bit_cast<std::uint64_t>(on_host)));
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
  return guarded([&] {
    result_in(attributes) = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr,
                             const_cast<void *>(pointer)};
    if (std::optional<Place> place = Context::usable().allocations.find(pointer)) {
      const Allocation &found = place->allocation;
      void *same = static_cast<std::byte *>(found.pointer()) + place->offset;
      *attributes = {found.type, 0, same, found.on_host != nullptr ? same : nullptr};
    }
  });
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
  return guarded([&] {
    std::size_t total = result_in(total_bytes) = properties().totalGlobalMem;
    result_in(free_bytes) =
        total - std::min<std::size_t>(total, Context::usable().allocations.device_bytes());
  });
}

// Managed memory never moves, so these hints have nothing to act on.

cudaError_t cudaMemAdvise(const void *pointer, size_t /*bytes*/, cudaMemoryAdvise /*advice*/,
                          int /*device*/) {
  return check_is_managed(pointer);
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t /*bytes*/, int /*device*/,
                                 cudaStream_t /*stream*/) {
  return check_is_managed(pointer);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t /*stream*/, void *pointer, size_t /*bytes*/,
                                     unsigned /*flags*/) {
  return check_is_managed(pointer);
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
  return guarded([&] { result_in(pointer) = find_variable(symbol).pointer(); });
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol) {
  return guarded([&] { result_in(bytes) = find_variable(symbol).memory.size_bytes(); });
}
