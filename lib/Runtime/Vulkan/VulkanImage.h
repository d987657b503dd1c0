// An image of the runtime's or of an engine's, and its views.
#pragma once

#include "Vulkan/VulkanDriver.h"

namespace vkk::runtime::vulkan {

class VulkanImage final : public VulkanBuffer {
public:
  /// `memory` is null for an engine's.
  VulkanImage(const VulkanDriver &driver, VkImage image, const VkImageCreateInfo &description,
              std::shared_ptr<void> memory = nullptr);

  /// Made when it is first asked for.
  VkImageView view(const ImagePart &part, vkkc::Argument::Layering layering);
  VkImageSubresourceRange whole() const;
  /// What a kernel reads, and a copy moves.
  VkImageAspectFlags aspect() const;

  const VkImage image; // NOLINT(misc-misplaced-const)
  const VkFormat format;
  const ImageShape shape;
  const ImageAbilities can;
  /// Outside the runtime's command lists.
  VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;

private:
  const VulkanDriver &driver_;
  std::shared_ptr<void> memory_;
  std::map<std::pair<ImagePart, vkkc::Argument::Layering>, Owned<VkImageView>> views_;
};

} // namespace vkk::runtime::vulkan
