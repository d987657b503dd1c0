// The runtime's commands use images in the general layout. A command list takes an engine's image
// there when it first needs to, and back when it ends.
#pragma once

#include "Vulkan/VulkanImage.h"

namespace vkk::runtime::vulkan {

class ImageLayouts {
public:
  explicit ImageLayouts(const DeviceFunctions &vk) : vk_(vk) {}

  /// For an image in the undefined layout.
  void start(VkCommandBuffer commands, const VulkanImage &image) const;
  /// Leaves a texture alone if it can be sampled as it is.
  void prepare(VkCommandBuffer commands, const VulkanImage &image, bool is_only_sampled);
  VkImageLayout current(const VulkanImage &image) const;
  void restore(VkCommandBuffer commands);

private:
  void change(VkCommandBuffer commands, const VulkanImage &image, VkImageLayout from,
              VkImageLayout to) const;

  const DeviceFunctions &vk_;
  std::map<const VulkanImage *, VkImageLayout> borrowed_; ///< With the layouts to go back to.
};

} // namespace vkk::runtime::vulkan
