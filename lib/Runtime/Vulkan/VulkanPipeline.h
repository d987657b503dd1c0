// A compute pipeline and its layout.
#pragma once

#include "Vulkan/VulkanDriver.h"

namespace vkk::runtime::vulkan {

class VulkanPipeline final : public Pipeline {
public:
  VulkanPipeline(const VulkanDriver &driver, const PipelineSource &source);
  std::vector<std::byte> serialize() override;
  std::vector<std::string> statistics() const override;

  const std::vector<vkkc::Binding> bindings;
  /// Otherwise each dispatch takes its sets from a pool.
  bool pushes_descriptors = false;
  std::vector<Owned<VkDescriptorSetLayout>> set_layouts; ///< Empty ones fill the gaps.
  Owned<VkPipelineLayout> layout;
  Owned<VkPipeline> handle;

private:
  void make_layout(std::uint32_t push_bytes);

  const VulkanDriver &driver_;
  Owned<VkPipelineCache> cache_;
};

} // namespace vkk::runtime::vulkan
