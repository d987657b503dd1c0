// A compute pipeline and its layout.
#pragma once

#include "Vulkan/VulkanDriver.h"

namespace vkk::runtime::vulkan {

class VulkanPipeline final : public Pipeline {
public:
  VulkanPipeline(const VulkanDriver &driver, const PipelineSource &source);
  std::vector<std::byte> serialize() override;
  std::vector<std::string> statistics() const override;

  /// If so, the descriptors that were bound for one stay bound for the other.
  bool has_layout_of(const VulkanPipeline &other) const {
    return push_bytes == other.push_bytes && slots == other.slots;
  }

  struct Slot {
    vkkc::Binding at;
    VkDescriptorType type{};

    bool operator==(const Slot &) const = default;
  };
  const std::vector<Slot> slots; ///< The source's bindings, and then its resources.
  const std::uint32_t push_bytes;
  /// Otherwise each dispatch takes its sets from a pool.
  bool pushes_descriptors = false;
  std::vector<Owned<VkDescriptorSetLayout>> set_layouts; ///< Empty ones fill the gaps.
  Owned<VkPipelineLayout> layout;
  Owned<VkPipeline> handle;

private:
  void make_layout();

  const VulkanDriver &driver_;
  Owned<VkPipelineCache> cache_;
};

} // namespace vkk::runtime::vulkan
