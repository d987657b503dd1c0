#include <vkk/runtime/sharing.h>

#include "Api/Access.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"
#include "Vulkan/VulkanDriver.h"

namespace vkk {

using namespace runtime;
using namespace runtime::vulkan;

std::optional<DeviceUuid> sharing_uuid(const Device &device) {
  if (device.info().backend != Backend::vulkan)
    return std::nullopt;
  const auto &driver = static_cast<const VulkanDriver &>(*Access::device(device)->driver);
  return driver.physical.exports_memory ? std::optional(driver.physical.uuid) : std::nullopt;
}

ExportedMemory export_memory(const Array &array) {
  DeviceState &device = *Access::device(array.queue());
  if (!sharing_uuid(array.queue().device()))
    fail(ErrorCode::unsupported, device.info().name, " does not export its memory: that needs ",
         "DeviceOptions::exports_memory, and a driver with VK_KHR_external_memory_fd");
  auto lock = device.lock();
  std::optional<ExportedMemory> exported =
      static_cast<const VulkanBuffer &>(*Access::buffer(array)).exported();
  if (!exported)
    refuse("the memory of a pinned array cannot be exported");
  return *exported;
}

} // namespace vkk
