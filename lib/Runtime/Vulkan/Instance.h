// A Vulkan instance: the runtime's own, or an engine's.
#pragma once

#include "Settings.h"
#include "Vulkan/Functions.h"

namespace vkk::runtime::vulkan {

class Instance {
public:
  explicit Instance(const Settings &settings);
  Instance(PFN_vkGetInstanceProcAddr get_proc_addr, VkInstance borrowed, std::uint32_t version);
  Instance(const Instance &) = delete;
  Instance &operator=(const Instance &) = delete;
  ~Instance();

  InstanceFunctions vk;
  VkInstance handle = VK_NULL_HANDLE;
  std::uint32_t api_version = VK_API_VERSION_1_3; ///< The newest that may be used.

private:
  bool is_owned_ = false;
  VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

} // namespace vkk::runtime::vulkan
