// A command buffer, with the descriptor sets and queries that its commands use.
#pragma once

#include "Vulkan/Descriptors.h"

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
  void copy_texels(const TexelCopy &copy) override;
  void start_image(Buffer &image) override;
  void begin_label(const std::string &text) override;
  void end_label() override;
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
  void prepare_resources(const VulkanPipeline &pipeline, const Dispatch &work);

  const VulkanDriver &driver_;
  const DeviceFunctions &vk_;
  bool has_clock_ = false;
  bool computes_ = true; ///< A queue that only copies may not name the compute stage.
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  Owned<VkQueryPool> queries_;
  const VulkanPipeline *bound_pipeline_ = nullptr;
  std::vector<BufferRange> bound_buffers_;

  Descriptors descriptors_{driver_};
  ImageLayouts layouts_{vk_};

  bool writes_mapped_memory_ = false;
  std::vector<BufferRange> non_coherent_;
};

} // namespace vkk::runtime::vulkan
