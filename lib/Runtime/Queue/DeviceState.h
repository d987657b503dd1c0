// An open device. One lock guards all of it; waits, compiles and prints let go of that lock.
#pragma once

#include "Bundle/Variables.h"
#include "Platform/DiskCache.h"
#include "Platform/Process.h"
#include "Queue/BufferPool.h"
#include "Queue/Printer.h"
#include "Queue/QueueState.h"
#include "Transfer/CopyKernels.h"

#include <unordered_map>

namespace vkk::runtime {

class DeviceState : public std::enable_shared_from_this<DeviceState> {
public:
  /// Gives a plan back to the device, with the lock held.
  struct ReturnPlan {
    DeviceState *device;
    void operator()(LaunchPlan *plan) const {
      plan->let_go();
      device->idle_plans_.emplace_back(plan);
    }
  };
  using Plan = std::unique_ptr<LaunchPlan, ReturnPlan>;

  static std::shared_ptr<DeviceState> open(std::unique_ptr<Driver> opened, const Settings &settings,
                                           const DeviceOptions &options);
  DeviceState(const DeviceState &) = delete;
  DeviceState &operator=(const DeviceState &) = delete;
  ~DeviceState() = default;

  /// Throws if the device is lost, or a fork or an exit has put its driver out of reach.
  Lock lock();
  /// Lets go of the lock for as long as `action` runs.
  template <class Action> void unlocked(Action action) {
    mutex_.unlock();
    try {
      action();
    } catch (...) {
      mutex_.lock();
      throw;
    }
    mutex_.lock();
    check_not_lost();
  }
  /// Takes the lock again.
  void take(Lock &lock);
  /// For a thread that keeps the lock for long: hands it over to any that wait for it.
  void let_others_in();
  /// For a condition that only the end of a queue's reservation can make true.
  template <class Condition> void wait_until(Lock &lock, Condition condition) {
    while (!condition()) {
      reservation_ended.wait(lock);
      check_not_lost();
    }
  }
  const DeviceInfo &info() const { return driver->info; }

  QueueState &queue(unsigned index);
  bool has_queue(unsigned index) const { return queues_[index] != nullptr; }
  PreparedKernel &prepare(const std::shared_ptr<const KernelState> &kernel);
  /// A plan that is not yet made.
  Plan bind(const std::shared_ptr<const KernelState> &kernel, const Launch &launch,
            std::span<const Argument> arguments);
  /// May let go of the lock, as when a pipeline must be compiled.
  Plan plan(const std::shared_ptr<const KernelState> &kernel, const Launch &launch,
            std::span<const Argument> arguments);
  /// When memory runs out, this waits for pending work to release some.
  std::shared_ptr<Buffer> allocate(Heap heap, std::uint64_t bytes);
  /// Takes the lock.
  void set_name(Buffer &buffer, std::string_view name);
  /// Each queue keeps the largest scratch buffer that it has needed, until this is called.
  void drop_scratch();
  /// Waits until no queue writes the buffer, nor reads it if it is to be `written`.
  void wait_for_uses(Lock &lock, const Buffer &buffer, bool written);
  /// Takes the lock, waits for all work, and prints. Faults stay for a wait to throw.
  void finish_work() noexcept;

  bool is_lost() const { return !loss_.empty(); }
  void check_not_lost() const;
  [[noreturn]] void lose(const std::string &cause);

  const std::unique_ptr<Driver> driver;
  DeviceStatistics statistics;
  BufferPool pool;
  const DiskCache disk_cache;
  const std::uint32_t print_bytes;
  const bool shows_pipelines;
  const std::filesystem::path dump_folder;
  const std::function<void()> on_wait;
  Printer printer;
  CopyKernels copy_kernels{*this};
  DeviceVariables variables{*this};
  std::condition_variable reservation_ended;

private:
  DeviceState(std::unique_ptr<Driver> opened, const Settings &settings,
              const DeviceOptions &options);
  static void close(DeviceState *device) noexcept;

  std::mutex mutex_;
  std::atomic<unsigned> waiting_for_mutex_ = 0;
  std::vector<std::unique_ptr<LaunchPlan>> idle_plans_;
  std::string loss_;
  std::unordered_map<const KernelState *, std::unique_ptr<PreparedKernel>> kernels_;
  std::array<std::unique_ptr<QueueState>, stream_count> queues_;
};

} // namespace vkk::runtime
