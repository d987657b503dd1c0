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
  auto lock = device.lock();
  device.plan(kernel_, launch, arguments);
}

Event Kernel::launch_list(const Queue &queue, const Launch &launch,
                          std::span<const Argument> arguments) const {
  for (const Event &event : launch.after)
    queue.wait_for(event);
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
  for (const Argument &argument : arguments) {
    const Array *const *array = std::get_if<const Array *>(&argument.value);
    if (array == nullptr)
      continue;
    const Queue &own = (*array)->queue();
    return Access::queue(own) == copy_stream ? launch_list(own.device().queue(), launch, arguments)
                                             : launch_list(own, launch, arguments);
  }
  refuse("kernel '", name(), "' is given no array, so its launch needs a queue");
}

} // namespace vkk
