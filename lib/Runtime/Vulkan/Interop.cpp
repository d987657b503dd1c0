// Shares a device, buffers, images and command buffers with an engine.
#include <vkk/runtime_vulkan.h>

#include "Api/Access.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"
#include "Vulkan/VulkanCommands.h"

namespace vkk {

using namespace runtime;
using namespace runtime::vulkan;

namespace {

VulkanDriver &driver_of(const DeviceState &device) {
  if (device.info().backend != Backend::vulkan)
    refuse(device.info().name, " is not a Vulkan device");
  return static_cast<VulkanDriver &>(*device.driver);
}

/// Float controls and subgroup operations are there without being enabled.
bool is_property(const std::string &feature, std::uint32_t api_version) {
  bool is_float_control =
      feature.find("Preserve") != std::string::npos || feature.starts_with("shaderRoundingMode");
  return feature.starts_with("VK_SUBGROUP_FEATURE_") ||
         (is_float_control && api_version >= VK_API_VERSION_1_2);
}

} // namespace

Device adopt_device(const VulkanHandles &handles, std::span<const std::string> features,
                    const DeviceOptions &options) {
  if (handles.get_instance_proc_addr == nullptr || handles.instance == VK_NULL_HANDLE ||
      handles.physical_device == VK_NULL_HANDLE || handles.device == VK_NULL_HANDLE ||
      handles.queue == VK_NULL_HANDLE)
    refuse("an engine's device needs every one of its handles");
  note_driver_start(Backend::vulkan);
  Instance instance =
      borrow_instance(handles.get_instance_proc_addr, handles.instance, handles.api_version);
  PhysicalDevice physical = describe_device(instance, handles.physical_device);
  std::erase_if(physical.info.features, [&](const std::string &feature) {
    return !is_property(feature, physical.api_version) &&
           std::ranges::count(features, feature) == 0;
  });
  if (std::string reason = physical.why_unusable(); !reason.empty())
    fail(ErrorCode::unsupported, "as the engine opened it, ", reason);
  if (handles.queue_family >= physical.families.size() ||
      (physical.families[handles.queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT) == 0)
    refuse("queue family ", handles.queue_family, " cannot compute");
  Settings settings = Settings::from_environment();
  settings.restrict_device(physical.info);
  physical.asks_for_labels = settings.labels;
  auto driver = std::make_unique<VulkanDriver>(instance, std::move(physical), handles.device,
                                               QueueSlot{handles.queue_family, handles.queue});
  return Access::make_device(DeviceState::open(std::move(driver), settings, options));
}

Array adopt_buffer(const Queue &queue, VkBuffer buffer, std::uint64_t bytes, ElementType type,
                   const Shape &shape, bool has_address) {
  DeviceState &device = *Access::device(queue);
  VulkanDriver &driver = driver_of(device);
  if (buffer == VK_NULL_HANDLE || bytes == 0 || bytes % 4 != 0)
    refuse("an engine's buffer must exist, and have a positive multiple of 4 bytes");
  auto lock = device.lock();
  std::shared_ptr<VulkanBuffer> adopted = driver.adopt(buffer);
  adopted->bytes = std::max(adopted->bytes, bytes);
  VkBufferDeviceAddressInfo query{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, buffer};
  if (has_address && driver.info.has("bufferDeviceAddress"))
    adopted->address = driver.vk.vkGetBufferDeviceAddress(driver.device, &query);
  return Access::make_array(queue, std::move(adopted), static_cast<std::int64_t>(bytes))
      .viewed(dense_geometry(type, shape, Order::row_major));
}

Image adopt_image(const Queue &queue, VkImage image, const VkImageCreateInfo &description,
                  VkImageLayout layout) {
  DeviceState &device = *Access::device(queue);
  VulkanDriver &driver = driver_of(device);
  if (image == VK_NULL_HANDLE || layout == VK_IMAGE_LAYOUT_PREINITIALIZED)
    refuse("an engine's image must exist, and cannot be in the preinitialized layout");
  auto lock = device.lock();
  QueueState &own = device.queue(Access::queue(queue));
  own.check_takes_images();
  std::shared_ptr<VulkanImage> adopted = driver.adopt(image, description);
  if (layout == VK_IMAGE_LAYOUT_UNDEFINED) {
    layout = VK_IMAGE_LAYOUT_GENERAL;
    own.start_image(lock, adopted);
  }
  adopted->layout = layout;
  adopted->changes_when_read = layout != VK_IMAGE_LAYOUT_GENERAL;
  return Access::make_image(
      queue, std::make_shared<ImageState>(
                 ImageState{Access::device(queue), adopted->shape, adopted->can, adopted}));
}

VkImage vulkan_image(const Image &image) {
  driver_of(*Access::device(image.queue()));
  return static_cast<const VulkanImage &>(*Access::state(image).buffer).image;
}

VulkanHandles vulkan_handles(const Device &device) {
  const VulkanDriver &driver = driver_of(*Access::device(device));
  return {driver.instance.vk.vkGetInstanceProcAddr,
          driver.instance.handle,
          driver.physical.handle,
          driver.device,
          driver.queues[0].queue,
          driver.queues[0].family,
          driver.instance.api_version};
}

VkBuffer vulkan_buffer(const Array &array) {
  driver_of(*Access::device(array.queue()));
  return static_cast<const VulkanBuffer &>(*Access::buffer(array)).handle;
}

struct Recording::State {
  State(std::shared_ptr<DeviceState> owner, VkCommandBuffer commands)
      : device(std::move(owner)),
        batch(*device, sequence, std::make_unique<VulkanCommands>(driver_of(*device), commands)) {}

  std::shared_ptr<DeviceState> device;
  Sequence sequence;
  Batch batch;
  bool is_finished = false;
};

Recording::Recording(const Device &device, VkCommandBuffer commands)
    : state_(make_driver_owner<State>(*Access::device(device)->driver, Access::device(device),
                                      commands)) {}

void Recording::launch_list(const Kernel &kernel, const Launch &launch,
                            std::span<const Argument> arguments) {
  if (launch.timed || !launch.after.empty())
    refuse("a launch in an engine's command buffer cannot be timed or wait for events");
  DeviceState &device = *state_->device;
  auto lock = device.lock();
  DeviceState::Plan plan = device.bind(Access::state(kernel), launch, arguments);
  plan->make(LaunchPlan::Purpose::engine);
  // An engine cannot order its commands after work that a queue has not even submitted.
  plan->for_each_buffer(
      [&](const Buffer &buffer, bool written) { device.wait_for_uses(lock, buffer, written); });
  if (state_->is_finished)
    refuse("the recording is finished");
  state_->sequence.reserve_scratch(device, *plan);
  state_->batch.launch(*plan, plan->steps);
  state_->batch.commands().end();
}

void Recording::finish() {
  auto lock = state_->device->lock();
  if (std::exchange(state_->is_finished, true))
    return;
  std::optional<FaultReport> fault = state_->batch.collect();
  state_->batch.release();
  Printer &printer = state_->device->printer;
  printer.deliver(lock, printer.count());
  if (fault)
    throw Fault(std::move(*fault));
  printer.throw_failure();
}

} // namespace vkk
