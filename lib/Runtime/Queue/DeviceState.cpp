#include "Queue/DeviceState.h"

#include "Platform/Message.h"
#include "Platform/Settings.h"

#include <cstdio>

namespace vkk::runtime {
namespace {

/// Every device can bind this much, with room for the other regions.
constexpr std::uint32_t max_print_bytes = 64 << 20;

/// A signal handler may call `exit` on the thread that holds the lock, so this gives up in the end.
Lock try_to_lock_for_long(std::mutex &mutex) {
  Lock lock(mutex, std::try_to_lock);
  for (int attempt = 0; attempt < 2000 && !lock && !lock.try_lock(); ++attempt)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return lock;
}

template <class Action> void report_failure_of(Action action) noexcept {
  try {
    action();
  } catch (const std::exception &error) {
    std::fprintf(stderr, "vkk: error that no wait reported: %s\n", error.what());
  } catch (...) {
    std::fputs("vkk: error that no wait reported: on_print threw an exception\n", stderr);
  }
}

} // namespace

DeviceState::DeviceState(std::unique_ptr<Driver> opened, const Settings &settings,
                         const DeviceOptions &options)
    : driver(std::move(opened)), pool(*driver, statistics),
      disk_cache(settings.cache_folder, driver->identity),
      print_bytes(align_up(std::clamp(options.print_bytes, 16U, max_print_bytes), 16)),
      shows_pipelines(settings.pipeline_statistics), dump_folder(settings.dump_folder),
      on_wait(options.on_wait), printer(options.on_print, print_bytes) {}

std::shared_ptr<DeviceState> DeviceState::open(std::unique_ptr<Driver> opened,
                                               const Settings &settings,
                                               const DeviceOptions &options) {
  std::shared_ptr<DeviceState> device(new DeviceState(std::move(opened), settings, options), close);
  finish_at_exit(device);
  return device;
}

void DeviceState::finish_work() noexcept {
  if (is_inherited(info().backend))
    return;
  Lock lock = try_to_lock_for_long(mutex_);
  if (!lock)
    return;
  for (const std::unique_ptr<QueueState> &queue : queues_)
    if (queue && !is_lost())
      report_failure_of([&] { queue->settle(); });
  report_failure_of([&] {
    printer.deliver(lock, printer.count());
    printer.throw_failure();
  });
}

void DeviceState::close(DeviceState *device) noexcept {
  device->finish_work();
  bool destroys = may_destroy_objects(*device->driver);
  for (const std::unique_ptr<QueueState> &queue : device->queues_) {
    if (!queue || is_inherited(device->info().backend))
      continue;
    report_failure_of([&] { queue->throw_fault(queue->last_serial()); });
    if (destroys)
      queue->drain();
  }
  destroys ? delete device : abandon(device);
}

Lock DeviceState::lock() {
  check_callable(info().backend);
  Lock held(mutex_, std::defer_lock);
  take(held);
  check_not_lost();
  return held;
}

void DeviceState::take(Lock &lock) {
  if (lock.try_lock())
    return;
  ++waiting_for_mutex_;
  lock.lock();
  --waiting_for_mutex_;
}

void DeviceState::let_others_in() {
  // A mutex is not fair: taken again at once, it would never reach a thread that has to wake first.
  if (waiting_for_mutex_ != 0)
    unlocked([] { std::this_thread::sleep_for(std::chrono::microseconds(50)); });
}

QueueState &DeviceState::queue(unsigned index) {
  if (!queues_[index])
    queues_[index] = std::make_unique<QueueState>(*this, index);
  return *queues_[index];
}

PreparedKernel &DeviceState::prepare(const std::shared_ptr<const KernelState> &kernel) {
  auto found = kernels_.find(kernel.get());
  if (found != kernels_.end() && !found->second->has_expired())
    return *found->second;
  // Batches hold their kernels, so nothing that has expired is in use.
  std::erase_if(kernels_, [](const auto &entry) { return entry.second->has_expired(); });
  return *kernels_.emplace(kernel.get(), std::make_unique<PreparedKernel>(*this, kernel))
              .first->second;
}

DeviceState::Plan DeviceState::bind(const std::shared_ptr<const KernelState> &kernel,
                                    const Launch &launch, std::span<const Argument> arguments) {
  if (idle_plans_.empty())
    idle_plans_.push_back(std::make_unique<LaunchPlan>());
  Plan made(idle_plans_.back().release(), {this});
  idle_plans_.pop_back();
  made->bind(*this, kernel, launch, arguments);
  return made;
}

DeviceState::Plan DeviceState::plan(const std::shared_ptr<const KernelState> &kernel,
                                    const Launch &launch, std::span<const Argument> arguments) {
  Plan made = bind(kernel, launch, arguments);
  made->make();
  return made;
}

std::shared_ptr<Buffer> DeviceState::allocate(Heap heap, std::uint64_t bytes) {
  try {
    return pool.acquire(heap, bytes);
  } catch (const Error &error) {
    if (error.code() != ErrorCode::out_of_memory)
      throw;
  }
  for (const std::unique_ptr<QueueState> &queue : queues_)
    if (queue)
      queue->settle();
  drop_scratch();
  return pool.acquire(heap, bytes);
}

void DeviceState::set_name(Buffer &buffer, std::string_view name) {
  Lock held = lock();
  driver->set_name(buffer, std::string(name));
  buffer.has_name = true;
}

void DeviceState::drop_scratch() {
  for (const std::unique_ptr<QueueState> &queue : queues_)
    if (queue)
      queue->drop_scratch();
}

void DeviceState::wait_for_uses(Lock &lock, const Buffer &buffer, bool written) {
  wait_until(lock, [&] { return !buffer.is_reserved(written); });
  for (unsigned index = 0; index < stream_count; ++index) {
    Buffer::LastUse last = buffer.last_use[index];
    if (std::uint64_t serial = written ? last.any : last.write; serial != 0)
      queue(index).wait(lock, serial);
  }
}

void DeviceState::check_not_lost() const {
  if (is_lost())
    throw Error(ErrorCode::device_lost, loss_);
}

void DeviceState::lose(const std::string &cause) {
  std::vector<std::string> pending;
  for (const std::unique_ptr<QueueState> &queue : queues_)
    if (queue)
      queue->list_pending_kernels(pending);
  loss_ =
      concat(info().name, " is lost (", cause, "), with ",
             pending.empty() ? "no kernel pending" : "these kernels pending: ", join(pending, ", "),
             "; its arrays are gone, and it must be opened again");
  throw Error(ErrorCode::device_lost, loss_);
}

} // namespace vkk::runtime
