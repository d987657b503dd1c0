#include "DeviceState.h"

#include "Message.h"
#include "Settings.h"

#include <cstdio>

namespace vkk::runtime {
namespace {

/// Every device can bind this much, with room for the other regions.
constexpr std::uint32_t max_print_bytes = 64 << 20;

} // namespace

DeviceState::DeviceState(std::unique_ptr<Driver> opened, const Settings &settings,
                         const DeviceOptions &options)
    : driver(std::move(opened)), pool(*driver, statistics),
      disk_cache(settings.cache_folder, driver->identity),
      print_bytes(align_up(std::clamp(options.print_bytes, 16U, max_print_bytes), 16)),
      shows_pipelines(settings.pipeline_statistics), on_print_(options.on_print) {}

DeviceState::~DeviceState() {
  for (const std::unique_ptr<QueueState> &queue : queues_)
    if (queue)
      queue->shut_down();
}

Lock DeviceState::lock() {
  Lock held(mutex_);
  check_not_lost();
  return held;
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
  return pool.acquire(heap, bytes);
}

void DeviceState::wait_for_uses(Lock &lock, const Buffer &buffer, bool written) {
  for (unsigned index = 0; index < stream_count; ++index) {
    Buffer::LastUse last = buffer.last_use[index];
    if (std::uint64_t serial = written ? last.any : last.write; serial != 0)
      queue(index).wait(lock, serial);
  }
}

void DeviceState::print(const std::string &kernel, const Printout &printout) const noexcept {
  if (!on_print_) {
    std::fwrite(printout.text.data(), 1, printout.text.size(), stdout);
    std::fflush(stdout);
  } else if (!printout.text.empty()) {
    on_print_(printout.text);
  }
  if (printout.dropped != 0)
    std::fprintf(stderr,
                 "vkk: warning: kernel '%s' overflowed its printf buffer of %u bytes; %u calls "
                 "were dropped\n",
                 kernel.c_str(), print_bytes, printout.dropped);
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
