// The Vulkan functions that the runtime calls, found at run time.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <utility>
#include <vector>

// clang-format off
#define VKK_INSTANCE_FUNCTIONS(X) \
  X(vkCreateDebugUtilsMessengerEXT) X(vkCreateDevice) \
  X(vkEnumerateDeviceExtensionProperties) X(vkEnumeratePhysicalDevices) \
  X(vkGetDeviceProcAddr) X(vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR) \
  X(vkGetPhysicalDeviceCooperativeMatrixFlexibleDimensionsPropertiesNV) \
  X(vkGetPhysicalDeviceFeatures2) X(vkGetPhysicalDeviceMemoryProperties) \
  X(vkGetPhysicalDeviceExternalBufferProperties) X(vkGetPhysicalDeviceProperties) \
  X(vkGetPhysicalDeviceProperties2) X(vkGetPhysicalDeviceQueueFamilyProperties) \
  X(vkGetPhysicalDeviceFormatProperties2) X(vkGetPhysicalDeviceImageFormatProperties) \
  X(vkGetPhysicalDeviceToolProperties) X(vkSetDebugUtilsObjectNameEXT) \
  X(vkCmdBeginDebugUtilsLabelEXT) X(vkCmdEndDebugUtilsLabelEXT)

#define VKK_DEVICE_FUNCTIONS(X) \
  X(vkAllocateCommandBuffers) X(vkAllocateDescriptorSets) X(vkBeginCommandBuffer) \
  X(vkCmdBindDescriptorSets) X(vkCmdBindPipeline) X(vkCmdCopyBuffer) X(vkCmdDispatch) \
  X(vkCmdFillBuffer) X(vkCmdPipelineBarrier) X(vkCmdPushConstants) X(vkCmdPushDescriptorSetKHR) \
  X(vkCmdResetQueryPool) X(vkCmdUpdateBuffer) \
  X(vkCmdWriteTimestamp) X(vkCreateCommandPool) X(vkCreateComputePipelines) \
  X(vkCreateDescriptorPool) X(vkCreateDescriptorSetLayout) X(vkCreatePipelineCache) \
  X(vkCreatePipelineLayout) X(vkCreateQueryPool) X(vkCreateSemaphore) X(vkCreateShaderModule) \
  X(vkDestroyCommandPool) X(vkDestroyDescriptorPool) X(vkDestroyDescriptorSetLayout) \
  X(vkDestroyDevice) X(vkDestroyPipeline) X(vkDestroyPipelineCache) X(vkDestroyPipelineLayout) \
  X(vkDestroyQueryPool) X(vkDestroySemaphore) X(vkDestroyShaderModule) X(vkEndCommandBuffer) \
  X(vkGetBufferDeviceAddress) X(vkGetDeviceQueue) X(vkGetMemoryFdKHR) X(vkGetPipelineCacheData) \
  X(vkGetPipelineExecutablePropertiesKHR) X(vkGetPipelineExecutableStatisticsKHR) \
  X(vkGetQueryPoolResults) X(vkGetSemaphoreCounterValue) X(vkMapMemory2KHR) X(vkQueueSubmit) \
  X(vkQueueWaitIdle) X(vkResetCommandPool) X(vkResetDescriptorPool) X(vkUpdateDescriptorSets) \
  X(vkWaitSemaphores) X(vkCmdCopyBufferToImage) X(vkCmdCopyImageToBuffer) X(vkCmdDispatchIndirect) \
  X(vkCreateImageView) X(vkCreateSampler) X(vkDestroyImageView) X(vkDestroySampler)
// clang-format on

namespace vkk::runtime::vulkan {

#define VKK_DECLARE(name) PFN_##name name = nullptr;
struct InstanceFunctions {
  PFN_vkGetInstanceProcAddr vkGetInstanceProcAddr = nullptr;
  VKK_INSTANCE_FUNCTIONS(VKK_DECLARE)

  void load(VkInstance instance);
};

struct DeviceFunctions {
  VKK_DEVICE_FUNCTIONS(VKK_DECLARE)

  void load(const InstanceFunctions &instance, VkDevice device, std::uint32_t api_version);
};
#undef VKK_DECLARE

[[noreturn]] void throw_result(VkResult result, const char *action);

/// `action` reads after "cannot".
inline void check(VkResult result, const char *action) {
  if (result < 0)
    throw_result(result, action);
}

/// Calls `function(arguments..., &count, items)` for the count and then for the items.
template <class Item, class Function, class... Arguments>
std::vector<Item> enumerate(const Item &blank, Function function, Arguments... arguments) {
  std::uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Item> items(count, blank);
  function(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

/// Destroys an object of a device with the function that it is given.
template <class Handle> class Owned {
public:
  using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks *);

  Owned() = default;
  template <class Create, class Info>
  Owned(VkDevice device, Create create, Destroy destroy, const Info &info, const char *action)
      : device_(device), destroy_(destroy) {
    check(create(device, &info, nullptr, &handle_), action);
  }
  Owned(Owned &&other) noexcept { swap(other); }
  Owned &operator=(Owned &&other) noexcept {
    swap(other);
    return *this;
  }
  ~Owned() {
    if (handle_ != VK_NULL_HANDLE)
      destroy_(device_, handle_, nullptr);
  }

  operator Handle() const { return handle_; }

private:
  void swap(Owned &other) noexcept {
    std::swap(device_, other.device_);
    std::swap(destroy_, other.destroy_);
    std::swap(handle_, other.handle_);
  }

  VkDevice device_ = VK_NULL_HANDLE;
  Destroy destroy_ = nullptr;
  Handle handle_ = VK_NULL_HANDLE;
};

} // namespace vkk::runtime::vulkan
