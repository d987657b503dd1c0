#include "Vulkan/Functions.h"

#include "Platform/Message.h"

namespace vkk::runtime::vulkan {

void InstanceFunctions::load(VkInstance instance) {
#define VKK_LOAD(name) name = reinterpret_cast<PFN_##name>(vkGetInstanceProcAddr(instance, #name));
  VKK_INSTANCE_FUNCTIONS(VKK_LOAD)
#undef VKK_LOAD
}

void DeviceFunctions::load(const InstanceFunctions &instance, VkDevice device,
                           std::uint32_t api_version) {
#define VKK_LOAD_AS(name, spelling)                                                                \
  name = reinterpret_cast<PFN_##name>(instance.vkGetDeviceProcAddr(device, spelling));
#define VKK_LOAD(name) VKK_LOAD_AS(name, #name)
  VKK_DEVICE_FUNCTIONS(VKK_LOAD)
  if (api_version < VK_API_VERSION_1_2) {
    VKK_LOAD_AS(vkGetBufferDeviceAddress, "vkGetBufferDeviceAddressKHR")
    VKK_LOAD_AS(vkGetSemaphoreCounterValue, "vkGetSemaphoreCounterValueKHR")
    VKK_LOAD_AS(vkWaitSemaphores, "vkWaitSemaphoresKHR")
  }
#undef VKK_LOAD
#undef VKK_LOAD_AS
}

void throw_result(VkResult result, const char *action) {
  switch (result) {
  case VK_ERROR_OUT_OF_HOST_MEMORY:
    fail(ErrorCode::out_of_memory, "cannot ", action, ": out of host memory");
  case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    fail(ErrorCode::out_of_memory, "cannot ", action, ": out of device memory");
  case VK_ERROR_DEVICE_LOST:
    fail(ErrorCode::device_lost, "cannot ", action, ": VK_ERROR_DEVICE_LOST");
  default:
    fail(ErrorCode::driver_failure, "cannot ", action, ": the driver returned VkResult ",
         static_cast<int>(result));
  }
}

} // namespace vkk::runtime::vulkan
