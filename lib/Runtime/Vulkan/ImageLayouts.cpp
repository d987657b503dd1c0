#include "Vulkan/ImageLayouts.h"

#include <algorithm>

namespace vkk::runtime::vulkan {
namespace {

constexpr std::array layouts_for_sampling{
    VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL,
    VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_OPTIMAL, VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL};

} // namespace

// Nothing is known of what the engine does before or after, so this orders everything.
void ImageLayouts::change(VkCommandBuffer commands, const VulkanImage &image, VkImageLayout from,
                          VkImageLayout to) const {
  VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask =
                                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                               .oldLayout = from,
                               .newLayout = to,
                               .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                               .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                               .image = image.image,
                               .subresourceRange = image.whole()};
  vk_.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                           VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                           &barrier);
}

void ImageLayouts::start(VkCommandBuffer commands, const VulkanImage &image) const {
  change(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
}

VkImageLayout ImageLayouts::current(const VulkanImage &image) const {
  return borrowed_.contains(&image) ? VK_IMAGE_LAYOUT_GENERAL : image.layout;
}

void ImageLayouts::prepare(VkCommandBuffer commands, const VulkanImage &image,
                           bool is_only_sampled) {
  VkImageLayout layout = current(image);
  if (layout == VK_IMAGE_LAYOUT_GENERAL ||
      (is_only_sampled && std::ranges::count(layouts_for_sampling, layout) != 0))
    return;
  borrowed_[&image] = layout;
  change(commands, image, layout, VK_IMAGE_LAYOUT_GENERAL);
}

void ImageLayouts::restore(VkCommandBuffer commands) {
  for (auto [image, layout] : std::exchange(borrowed_, {}))
    change(commands, *image, VK_IMAGE_LAYOUT_GENERAL, layout);
}

} // namespace vkk::runtime::vulkan
