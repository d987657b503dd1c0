// What a Vulkan device offers, in the runtime's terms.
#pragma once

#include "Vulkan/Instance.h"

namespace vkk::runtime::vulkan {

struct PhysicalDevice {
  VkPhysicalDevice handle = VK_NULL_HANDLE;
  DeviceInfo info;
  std::string identity;
  std::uint32_t api_version = 0; ///< The newest that both it and the instance have.
  std::vector<std::string> extensions;
  std::vector<VkQueueFamilyProperties> families;
  std::uint32_t max_push_descriptors = 0;
  std::uint32_t max_subgroups = 0; ///< In a workgroup whose subgroup size is required.
  double seconds_per_tick = 0;
  bool has_tight_math = false;

  /// Empty if the runtime can use it.
  std::string why_unusable() const;
};

PhysicalDevice describe_device(const Instance &instance, VkPhysicalDevice handle);

} // namespace vkk::runtime::vulkan
