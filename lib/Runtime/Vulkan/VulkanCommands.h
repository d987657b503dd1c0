// A command buffer, with the descriptor sets and queries that its commands use.
#pragma once

#include "Vulkan/VulkanPipeline.h"

namespace vkk::runtime::vulkan {

class VulkanCommands final : public CommandList {
public:
  VulkanCommands(const VulkanDriver &driver, std::uint32_t family);
  /// Appends to an engine's command buffer. `end` then only prepares what is recorded so far.
  VulkanCommands(const VulkanDriver &driver, VkCommandBuffer borrowed);

  void begin(bool reusable) override;
  void barrier() override;
  void dispatch(const Dispatch &work) override;
  void copy(const BufferRange &source, const BufferRange &destination,
            std::span<const CopyRegion> regions) override;
  void fill(const BufferRange &range, std::uint32_t word) override;
  void timestamp(unsigned index) override;
  void end() override;
  void finish() override;
  std::uint64_t ticks(unsigned index) override;

  void flush_host_writes() const;
  VkCommandBuffer handle() const { return commands_; }

private:
  VkPipelineStageFlags work_stages() const;
  VkAccessFlags work_writes() const;
  void barrier_before(VkPipelineStageFlags stages, VkAccessFlags accesses);
  VkBuffer use(const BufferRange &range);
  void bind_buffers(const VulkanPipeline &pipeline, std::span<const BufferRange> buffers);
  VkDescriptorSet allocate_set(VkDescriptorSetLayout layout, std::uint32_t descriptors);

  const VulkanDriver &driver_;
  const DeviceFunctions &vk_;
  bool has_clock_ = false;
  bool computes_ = true; ///< A queue that only copies may not name the compute stage.
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  Owned<VkQueryPool> queries_;
  const VulkanPipeline *bound_pipeline_ = nullptr;
  std::vector<BufferRange> bound_buffers_;

  std::vector<Owned<VkDescriptorPool>> descriptor_pools_;
  std::size_t pools_in_use_ = 0;
  std::uint32_t descriptors_left_ = 0; ///< In the last pool in use.

  bool writes_mapped_memory_ = false;
  std::vector<BufferRange> non_coherent_;

  // Of the dispatch in hand.
  std::vector<VkDescriptorBufferInfo> buffer_infos_;
  std::vector<VkWriteDescriptorSet> writes_;
};

} // namespace vkk::runtime::vulkan
