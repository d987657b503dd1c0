#include "Vulkan/VulkanCommands.h"

#include "Platform/Message.h"

#include <algorithm>

namespace vkk::runtime::vulkan {
namespace {

/// Of sets, and of descriptors: every argument, the scratch buffer and the service buffer fit.
constexpr std::uint32_t pool_capacity = vkkc::MaxArguments + 2;

VulkanBuffer &buffer_of(const BufferRange &range) {
  return static_cast<VulkanBuffer &>(*range.buffer);
}

bool is_same_range(const BufferRange &first, const BufferRange &second) {
  return first.buffer == second.buffer && first.offset == second.offset &&
         first.bytes == second.bytes;
}

} // namespace

VulkanCommands::VulkanCommands(const VulkanDriver &driver, std::uint32_t family)
    : driver_(driver), vk_(driver.vk),
      has_clock_(driver.physical.families[family].timestampValidBits != 0),
      pool_(driver.device, vk_.vkCreateCommandPool, vk_.vkDestroyCommandPool,
            VkCommandPoolCreateInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, family},
            "make a command pool") {
  computes_ = (driver.physical.families[family].queueFlags & VK_QUEUE_COMPUTE_BIT) != 0;
  VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                   VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  check(vk_.vkAllocateCommandBuffers(driver.device, &info, &commands_), "make a command buffer");
}

VulkanCommands::VulkanCommands(const VulkanDriver &driver, VkCommandBuffer borrowed)
    : driver_(driver), vk_(driver.vk), commands_(borrowed) {}

void VulkanCommands::begin(bool reusable) {
  check(vk_.vkResetCommandPool(driver_.device, pool_, 0), "reset a command buffer");
  for (; pools_in_use_ > 0; --pools_in_use_)
    vk_.vkResetDescriptorPool(driver_.device, descriptor_pools_[pools_in_use_ - 1], 0);
  descriptors_left_ = 0;
  writes_mapped_memory_ = false;
  non_coherent_.clear();
  VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  info.flags = reusable ? VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT
                        : VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
  check(vk_.vkBeginCommandBuffer(commands_, &info), "begin a command buffer");
}

void VulkanCommands::barrier_before(VkPipelineStageFlags stages, VkAccessFlags accesses) {
  VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, work_writes(), accesses};
  vk_.vkCmdPipelineBarrier(commands_, work_stages(), stages, 0, 1, &memory, 0, nullptr, 0, nullptr);
}

VkPipelineStageFlags VulkanCommands::work_stages() const {
  return VK_PIPELINE_STAGE_TRANSFER_BIT | (computes_ ? VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT : 0);
}

VkAccessFlags VulkanCommands::work_writes() const {
  return VK_ACCESS_TRANSFER_WRITE_BIT | (computes_ ? VK_ACCESS_SHADER_WRITE_BIT : 0);
}

void VulkanCommands::barrier() {
  VkAccessFlags reads = VK_ACCESS_TRANSFER_READ_BIT | (computes_ ? VK_ACCESS_SHADER_READ_BIT : 0);
  barrier_before(work_stages(), reads | work_writes());
}

VkBuffer VulkanCommands::use(const BufferRange &range) {
  writes_mapped_memory_ |= range.written && range.buffer->mapped != nullptr;
  if (!buffer_of(range).is_coherent)
    non_coherent_.push_back(range);
  return buffer_of(range).handle;
}

VkDescriptorSet VulkanCommands::allocate_set(VkDescriptorSetLayout layout,
                                             std::uint32_t descriptors) {
  if (descriptors > descriptors_left_) {
    VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, pool_capacity};
    if (pools_in_use_ == descriptor_pools_.size())
      descriptor_pools_.emplace_back(
          driver_.device, vk_.vkCreateDescriptorPool, vk_.vkDestroyDescriptorPool,
          VkDescriptorPoolCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0,
                                     pool_capacity, 1, &size},
          "make a descriptor pool");
    ++pools_in_use_;
    descriptors_left_ = pool_capacity;
  }
  descriptors_left_ -= descriptors;
  VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                   descriptor_pools_[pools_in_use_ - 1], 1, &layout};
  VkDescriptorSet set = VK_NULL_HANDLE;
  check(vk_.vkAllocateDescriptorSets(driver_.device, &info, &set), "make a descriptor set");
  return set;
}

void VulkanCommands::bind_buffers(const VulkanPipeline &pipeline,
                                  std::span<const BufferRange> buffers) {
  buffer_infos_.clear();
  for (const BufferRange &range : buffers)
    buffer_infos_.push_back({use(range), range.offset, range.bytes});
  for (std::uint32_t set = 0; set < pipeline.set_layouts.size(); ++set) {
    writes_.clear();
    for (std::size_t i = 0; i < pipeline.bindings.size(); ++i)
      if (pipeline.bindings[i].Set == set)
        writes_.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                           .dstBinding = pipeline.bindings[i].Index,
                           .descriptorCount = 1,
                           .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                           .pBufferInfo = &buffer_infos_[i]});
    auto count = static_cast<std::uint32_t>(writes_.size());
    if (count == 0)
      continue;
    if (pipeline.pushes_descriptors) {
      vk_.vkCmdPushDescriptorSetKHR(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, set,
                                    count, writes_.data());
      continue;
    }
    VkDescriptorSet made = allocate_set(pipeline.set_layouts[set], count);
    for (VkWriteDescriptorSet &write : writes_)
      write.dstSet = made;
    vk_.vkUpdateDescriptorSets(driver_.device, count, writes_.data(), 0, nullptr);
    vk_.vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, set, 1,
                                &made, 0, nullptr);
  }
}

void VulkanCommands::dispatch(const Dispatch &work) {
  const auto &pipeline = static_cast<const VulkanPipeline &>(work.pipeline);
  const VulkanPipeline *previous = std::exchange(bound_pipeline_, &pipeline);
  if (previous != &pipeline)
    vk_.vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
  bool keeps_layout =
      previous == &pipeline || (previous != nullptr && previous->has_layout_of(pipeline));
  if (keeps_layout && std::ranges::equal(work.buffers, bound_buffers_, is_same_range)) {
    for (std::size_t i = 0; i < work.buffers.size(); ++i)
      if (work.buffers[i].written && !std::exchange(bound_buffers_[i].written, true))
        use(work.buffers[i]);
  } else {
    bound_buffers_.clear(); // In case binding fails part of the way.
    bind_buffers(pipeline, work.buffers);
    bound_buffers_.assign(work.buffers.begin(), work.buffers.end());
  }
  if (!work.push.empty())
    vk_.vkCmdPushConstants(commands_, pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                           static_cast<std::uint32_t>(work.push.size_bytes()), work.push.data());
  vk_.vkCmdDispatch(commands_, work.groups[0], work.groups[1], work.groups[2]);
}

void VulkanCommands::copy(const BufferRange &source, const BufferRange &destination,
                          std::span<const CopyRegion> regions) {
  std::vector<VkBufferCopy> copies;
  copies.reserve(regions.size());
  for (const CopyRegion &region : regions)
    copies.push_back({region.source, region.destination, region.bytes});
  vk_.vkCmdCopyBuffer(commands_, use(source), use(destination),
                      static_cast<std::uint32_t>(copies.size()), copies.data());
}

void VulkanCommands::fill(const BufferRange &range, std::uint32_t word) {
  vk_.vkCmdFillBuffer(commands_, use(range), range.offset, range.bytes, word);
}

void VulkanCommands::timestamp(unsigned index) {
  if (!has_clock_)
    fail(ErrorCode::unsupported, "this queue of ", driver_.info.name, " has no timestamps");
  if (queries_ == VK_NULL_HANDLE)
    queries_ = {driver_.device, vk_.vkCreateQueryPool, vk_.vkDestroyQueryPool,
                VkQueryPoolCreateInfo{VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0,
                                      VK_QUERY_TYPE_TIMESTAMP, max_timestamps},
                "make a query pool"};
  if (index == 0)
    vk_.vkCmdResetQueryPool(commands_, queries_, 0, max_timestamps);
  vk_.vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries_, index);
}

void VulkanCommands::end() {
  if (std::exchange(writes_mapped_memory_, false))
    barrier_before(VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT);
  bound_pipeline_ = nullptr;
  if (pool_ == VK_NULL_HANDLE)
    flush_host_writes();
  else
    check(vk_.vkEndCommandBuffer(commands_), "end a command buffer");
}

void VulkanCommands::flush_host_writes() const {
  for (const BufferRange &range : non_coherent_)
    buffer_of(range).flush(range);
}

void VulkanCommands::finish() {
  for (const BufferRange &range : non_coherent_)
    if (range.written)
      buffer_of(range).invalidate(range);
}

std::uint64_t VulkanCommands::ticks(unsigned index) {
  std::uint64_t value = 0;
  check(vk_.vkGetQueryPoolResults(driver_.device, queries_, index, 1, sizeof value, &value,
                                  sizeof value, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
        "read a timestamp");
  return value;
}

} // namespace vkk::runtime::vulkan
