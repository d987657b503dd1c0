// The program's one device. Every stream is its one queue, which is an order that CUDA allows.
#pragma once

#include "Allocations.h"

#include <atomic>

namespace vkk::cuda {

class Context {
public:
  /// Opens the device on the first call, and throws if there is none. It is never destroyed, since
  /// static objects of the program use it to the end.
  static Context &get();
  /// The same, but also throws once a kernel has faulted.
  static Context &usable();

  /// The program cannot use it until it is added to `allocations`.
  Allocation allocate(std::size_t bytes, cudaMemoryType type) const;

  /// Keeps the event of work that has just been queued.
  void note(Event event);
  bool is_idle();
  void wait();
  /// Keeps the memory until the work so far has ended.
  void free_later(Array memory);

  static constexpr std::uint32_t print_bytes = 1 << 20;

  const Device device = Device::open({.backend = Backend::vulkan, .print_bytes = print_bytes});
  /// The first queue can also draw on most GPUs, which makes each of its submissions slower.
  const Queue queue = device.queue(1);
  Allocations allocations;
  std::atomic<unsigned> flags = 0;

private:
  Context();

  std::mutex mutex_;
  Event last_;
  std::vector<std::pair<Event, Array>> dying_;
};

/// Throws unless it is the device's number.
void check_device(int device);

} // namespace vkk::cuda
