// A Vulkan instance: the runtime's own, or an engine's.
#pragma once

#include "Platform/Settings.h"
#include "Vulkan/Functions.h"

namespace vkk::runtime::vulkan {

/// Only names an instance: copies share it, and none destroys it.
struct Instance {
  InstanceFunctions vk;
  VkInstance handle = VK_NULL_HANDLE;
  std::uint32_t api_version = VK_API_VERSION_1_3; ///< The newest that may be used.
};

/// Made once, and kept until the process ends. NVIDIA's driver stops working in a process that has
/// destroyed its last instance a few dozen times.
Instance own_instance(const Settings &settings);

Instance borrow_instance(PFN_vkGetInstanceProcAddr get_proc_addr, VkInstance handle,
                         std::uint32_t api_version);

} // namespace vkk::runtime::vulkan
