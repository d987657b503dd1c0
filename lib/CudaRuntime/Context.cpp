#include "Context.h"

#include "Errors.h"
#include "Flusher.h"
#include "Preparation.h"

#include <cstring>

namespace vkk::cuda {

/// Drivers allocate for a queue's first batches and transfers, which takes milliseconds. Programs
/// expect such costs of their first call, and time the later ones.
Context::Context() {
  constexpr int usual_batches = 10;
  Array word = Array::empty<std::uint32_t>(queue, 1);
  for (int batch = 0; batch < usual_batches; ++batch) {
    word.zero();
    queue.flush();
  }
  std::array<std::byte, 4> bytes{};
  word.download_bytes(bytes);
  start_flusher();
}

Context &Context::get() {
  static Context &only = *new Context;
  let_preparation_go_first();
  return only;
}

Context &Context::usable() {
  throw_if_faulted();
  return get();
}

Allocation Context::allocate(std::size_t bytes, cudaMemoryType type) const {
  require(bytes <= INT64_MAX, cudaErrorMemoryAllocation);
  bool is_pinned = type != cudaMemoryTypeDevice;
  Array memory = Array::empty<std::uint8_t>(
      queue, bytes, {.memory = is_pinned ? Memory::managed : Memory::device});
  auto *on_host = static_cast<std::byte *>(is_pinned ? memory.data() : nullptr);
  // NVIDIA's starts as fresh pages, on which programs have come to rely.
  if (type == cudaMemoryTypeManaged)
    std::memset(on_host, 0, bytes);
  return {memory, type, on_host};
}

void Context::note(Event event) {
  std::scoped_lock lock(mutex_);
  last_ = std::move(event);
  flush_soon();
}

bool Context::is_idle() {
  std::unique_lock lock(mutex_);
  Event last = last_;
  lock.unlock();
  if (!last.ready())
    return false;
  last.wait(); // For its fault.
  return true;
}

void Context::wait() {
  queue.wait();
  std::scoped_lock lock(mutex_);
  std::erase_if(dying_, [](const auto &entry) { return entry.first.ready(); });
}

void Context::free_later(Array memory) {
  std::scoped_lock lock(mutex_);
  std::erase_if(dying_, [](const auto &entry) { return entry.first.ready(); });
  dying_.emplace_back(last_, std::move(memory));
}

void check_device(int device) {
  Context::get();
  require(device == 0, cudaErrorInvalidDevice);
}

} // namespace vkk::cuda

using namespace vkk::cuda;

cudaError_t cudaGetDeviceCount(int *count) {
  return guarded([&] {
    result_in(count) = 0;
    Context::get();
    *count = 1;
  });
}

cudaError_t cudaGetDevice(int *device) {
  return guarded([&] { check_device(result_in(device) = 0); });
}

cudaError_t cudaSetDevice(int device) {
  return guarded([&] { check_device(device); });
}

cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp * /*wanted*/) {
  return cudaGetDevice(device);
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
  return guarded([&] { result_in(flags) = Context::get().flags | cudaDeviceMapHost; });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return guarded([&] { Context::get().flags = flags; });
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
  return guarded([&] {
    check_device(device);
    check_device(peer);
    result_in(can) = 0;
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
  return guarded([] { throw Failure{cudaErrorInvalidDevice}; });
}

cudaError_t cudaDeviceDisablePeerAccess(int /*peer*/) {
  return guarded([] { throw Failure{cudaErrorPeerAccessNotEnabled}; });
}

cudaError_t cudaDeviceSynchronize() {
  return guarded([] { Context::usable().wait(); });
}

cudaError_t cudaDeviceReset() {
  return guarded([] {
    cudaDeviceSynchronize();
    forget_fault();
    Context::get().allocations.free_all();
    Context::get().device.trim();
  });
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
