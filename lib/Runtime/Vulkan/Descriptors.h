// Binds a dispatch's buffers, images and samplers: pushed, or in sets from a command list's pools.
#pragma once

#include "Vulkan/ImageLayouts.h"
#include "Vulkan/VulkanPipeline.h"

namespace vkk::runtime::vulkan {

class Descriptors {
public:
  explicit Descriptors(const VulkanDriver &driver) : driver_(driver), vk_(driver.vk) {}

  /// Once the commands have run.
  void reset();
  void bind(VkCommandBuffer commands, const VulkanPipeline &pipeline, const Dispatch &work,
            const ImageLayouts &layouts);

private:
  void describe(const VulkanPipeline &pipeline, const Dispatch &work, const ImageLayouts &layouts);
  VkDescriptorSet allocate_set(VkDescriptorSetLayout layout, std::uint32_t descriptors);

  const VulkanDriver &driver_;
  const DeviceFunctions &vk_;
  std::vector<Owned<VkDescriptorPool>> pools_;
  std::size_t pools_in_use_ = 0;
  std::uint32_t descriptors_left_ = 0; ///< In the last pool in use.

  // Of the dispatch in hand.
  struct Contents {
    VkDescriptorBufferInfo buffer{};
    VkDescriptorImageInfo image{};
  };
  std::vector<Contents> contents_; ///< For each of the pipeline's slots.
  std::vector<VkWriteDescriptorSet> writes_;
};

} // namespace vkk::runtime::vulkan
