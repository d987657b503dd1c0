// The handle Kernel.
#include "Api/Access.h"
#include "Bundle/Support.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"

namespace vkk {

using namespace runtime;

const std::string &Kernel::name() const { return kernel_->name(); }
const std::vector<Parameter> &Kernel::parameters() const { return kernel_->given_parameters; }
bool Kernel::is_array_kernel() const {
  return kernel_->description->Is == vkkc::Kernel::Kind::Array;
}

std::string Kernel::missing_on(const DeviceInfo &device) const {
  for (const StepState &step : kernel_->steps)
    if (std::string missing = missing_for(device, *kernel_, step); !missing.empty())
      return missing;
  return "";
}

void Kernel::prepare(const Queue &queue, const Launch &launch,
                     std::span<const Argument> arguments) const {
  DeviceState &device = *Access::device(queue);
  if (host_reads_range(device.info(), launch))
    return prepare(queue, with_range_read(*kernel_, queue, launch), arguments);
  auto lock = device.lock();
  device.plan(kernel_, launch, arguments);
}

Event Kernel::launch_list(const Queue &queue, const Launch &launch,
                          std::span<const Argument> arguments) const {
  for (const Event &event : launch.after)
    queue.wait_for(event);
  if (host_reads_range(Access::device(queue)->info(), launch))
    return launch_list(queue, with_range_read(*kernel_, queue, launch), arguments);
  std::shared_ptr<Timing> timing = launch.timed ? std::make_shared<Timing>() : nullptr;
  DeviceState &device = *Access::device(queue);
  auto lock = device.lock();
  std::uint64_t serial =
      device.queue(Access::queue(queue))
          .launch_or_replay(lock, *device.bind(kernel_, launch, arguments), timing);
  device.printer.keep_up(lock);
  return Access::make_event(queue, serial, std::move(timing));
}

Event Kernel::launch_list(const Launch &launch, std::span<const Argument> arguments) const {
  auto launch_in = [&](const Queue &own) {
    return Access::queue(own) == copy_stream ? launch_list(own.device().queue(), launch, arguments)
                                             : launch_list(own, launch, arguments);
  };
  for (const Argument &argument : arguments) {
    if (const Array *const *array = std::get_if<const Array *>(&argument.value))
      return launch_in((*array)->queue());
    if (const Image *const *image = std::get_if<const Image *>(&argument.value))
      return launch_in((*image)->queue());
  }
  if (launch.global_from)
    return launch_in(launch.global_from->queue());
  refuse("kernel '", name(), "' is given no array, so its launch needs a queue");
}

} // namespace vkk
