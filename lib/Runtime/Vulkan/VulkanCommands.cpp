#include "Vulkan/VulkanCommands.h"

#include "Platform/Message.h"

#include <algorithm>

namespace vkk::runtime::vulkan {
namespace {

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
  descriptors_.reset();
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

void VulkanCommands::prepare_resources(const VulkanPipeline &pipeline, const Dispatch &work) {
  std::span slots = std::span(pipeline.slots).last(work.resources.size());
  for (std::size_t i = 0; i < slots.size(); ++i)
    if (bool is_sampled = slots[i].type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
        is_sampled || slots[i].type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE)
      layouts_.prepare(commands_, static_cast<VulkanImage &>(*work.resources[i].range.buffer),
                       is_sampled);
  if (work.groups_from.buffer != nullptr)
    barrier_before(VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                   VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT |
                       VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);
  else if (std::ranges::any_of(work.resources, &Resource::needs_barrier))
    barrier_before(VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_UNIFORM_READ_BIT);
}

void VulkanCommands::dispatch(const Dispatch &work) {
  const auto &pipeline = static_cast<const VulkanPipeline &>(work.pipeline);
  const VulkanPipeline *previous = std::exchange(bound_pipeline_, &pipeline);
  if (previous != &pipeline)
    vk_.vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
  bool keeps_layout =
      previous == &pipeline || (previous != nullptr && previous->has_layout_of(pipeline));
  if (!work.resources.empty())
    prepare_resources(pipeline, work);
  if (keeps_layout && work.resources.empty() &&
      std::ranges::equal(work.buffers, bound_buffers_, is_same_range)) {
    for (std::size_t i = 0; i < work.buffers.size(); ++i)
      if (work.buffers[i].written && !std::exchange(bound_buffers_[i].written, true))
        use(work.buffers[i]);
  } else {
    bound_buffers_.clear(); // In case binding fails part of the way.
    for (const BufferRange &range : work.buffers)
      use(range);
    descriptors_.bind(commands_, pipeline, work, layouts_);
    bound_buffers_.assign(work.buffers.begin(), work.buffers.end());
  }
  if (!work.push.empty())
    vk_.vkCmdPushConstants(commands_, pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                           static_cast<std::uint32_t>(work.push.size_bytes()), work.push.data());
  if (work.groups_from.buffer != nullptr)
    vk_.vkCmdDispatchIndirect(commands_, buffer_of(work.groups_from).handle,
                              work.groups_from.offset);
  else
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
  // A few words go inside the commands, which spares the device a change of engines.
  if (std::array<std::uint32_t, 64> words; range.bytes <= sizeof words) {
    words.fill(word);
    return vk_.vkCmdUpdateBuffer(commands_, use(range), range.offset, range.bytes, words.data());
  }
  vk_.vkCmdFillBuffer(commands_, use(range), range.offset, range.bytes, word);
}

void VulkanCommands::copy_texels(const TexelCopy &copy) {
  auto &image = static_cast<VulkanImage &>(*copy.image.buffer);
  layouts_.prepare(commands_, image, false);
  auto word = [](int number) { return static_cast<std::uint32_t>(number); };
  auto extent = [&](unsigned axis) { return word(copy.shape.extent(axis, copy.part.first_level)); };
  VkBufferImageCopy region{.bufferOffset = copy.buffer.offset,
                           .imageSubresource = {image.aspect(), word(copy.part.first_level),
                                                word(copy.part.first_layer),
                                                word(copy.part.layers)},
                           .imageExtent = {extent(0), extent(1), extent(2)}};
  if (copy.image.written)
    vk_.vkCmdCopyBufferToImage(commands_, use(copy.buffer), image.image, VK_IMAGE_LAYOUT_GENERAL, 1,
                               &region);
  else
    vk_.vkCmdCopyImageToBuffer(commands_, image.image, VK_IMAGE_LAYOUT_GENERAL, use(copy.buffer), 1,
                               &region);
}

void VulkanCommands::start_image(Buffer &image) {
  layouts_.start(commands_, static_cast<VulkanImage &>(image));
}

void VulkanCommands::begin_label(const std::string &text) {
  VkDebugUtilsLabelEXT label{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, text.c_str()};
  driver_.instance.vk.vkCmdBeginDebugUtilsLabelEXT(commands_, &label);
}

void VulkanCommands::end_label() { driver_.instance.vk.vkCmdEndDebugUtilsLabelEXT(commands_); }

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
  layouts_.restore(commands_);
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
