// Keeps buffers that are no longer used, for the next request of about their size.
#pragma once

#include "Driver.h"

#include <map>
#include <mutex>

namespace vkk::runtime {

class BufferPool {
public:
  BufferPool(Driver &driver, DeviceStatistics &statistics)
      : driver_(driver), statistics_(statistics) {}

  /// The buffer is a whole number of words, and never empty.
  /// It comes back when its last holder, which may be a batch, drops it.
  std::shared_ptr<Buffer> acquire(Heap heap, std::uint64_t bytes);
  void trim();

private:
  using Key = std::pair<Heap, std::uint64_t>;

  std::unique_ptr<Buffer> take_idle(Key key);
  void release(Heap heap, std::unique_ptr<Buffer> buffer) noexcept;

  Driver &driver_;
  DeviceStatistics &statistics_;
  std::mutex mutex_; ///< Arrays are dropped without the device's lock.
  std::multimap<Key, std::unique_ptr<Buffer>> idle_;
  std::uint64_t idle_bytes_ = 0;
};

} // namespace vkk::runtime
