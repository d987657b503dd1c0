// An open device. One lock guards all of it; waits for the device let go of that lock.
#pragma once

#include "BufferPool.h"
#include "DiskCache.h"
#include "QueueState.h"
#include "Reports.h"

#include <unordered_map>

namespace vkk::runtime {

class DeviceState {
public:
  DeviceState(std::unique_ptr<Driver> opened, const Settings &settings,
              const DeviceOptions &options);
  DeviceState(const DeviceState &) = delete;
  DeviceState &operator=(const DeviceState &) = delete;
  ~DeviceState();

  /// Throws if the device is lost.
  Lock lock();
  const DeviceInfo &info() const { return driver->info; }

  QueueState &queue(unsigned index);
  bool has_queue(unsigned index) const { return queues_[index] != nullptr; }
  PreparedKernel &prepare(const std::shared_ptr<const KernelState> &kernel);
  /// When memory runs out, this waits for pending work to release some.
  std::shared_ptr<Buffer> allocate(Heap heap, std::uint64_t bytes);
  /// Waits until no queue writes the buffer, nor reads it if it is to be `written`.
  void wait_for_uses(Lock &lock, const Buffer &buffer, bool written);
  void print(const std::string &kernel, const Printout &printout) const noexcept;

  bool is_lost() const { return !loss_.empty(); }
  void check_not_lost() const;
  [[noreturn]] void lose(const std::string &cause);

  const std::unique_ptr<Driver> driver;
  DeviceStatistics statistics;
  BufferPool pool;
  const DiskCache disk_cache;
  const std::uint32_t print_bytes;
  const bool shows_pipelines;
  LaunchPlan plan; ///< Of the launch in hand.

private:
  std::mutex mutex_;
  std::function<void(std::string_view)> on_print_;
  std::string loss_;
  std::unordered_map<const KernelState *, std::unique_ptr<PreparedKernel>> kernels_;
  std::array<std::unique_ptr<QueueState>, stream_count> queues_;
};

} // namespace vkk::runtime
