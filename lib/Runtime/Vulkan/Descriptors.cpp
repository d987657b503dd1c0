#include "Vulkan/Descriptors.h"

namespace vkk::runtime::vulkan {
namespace {

/// Of sets, and of descriptors: every argument fits, with the runtime's own buffers.
constexpr std::uint32_t pool_capacity = vkkc::MaxArguments + 3;

VkDescriptorBufferInfo buffer_info(const BufferRange &range) {
  return {static_cast<VulkanBuffer *>(range.buffer)->handle, range.offset, range.bytes};
}

} // namespace

void Descriptors::reset() {
  for (; pools_in_use_ > 0; --pools_in_use_)
    vk_.vkResetDescriptorPool(driver_.device, pools_[pools_in_use_ - 1], 0);
  descriptors_left_ = 0;
}

VkDescriptorSet Descriptors::allocate_set(VkDescriptorSetLayout layout, std::uint32_t descriptors) {
  if (descriptors > descriptors_left_) {
    std::vector<VkDescriptorPoolSize> sizes;
    for (VkDescriptorType type :
         {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
          VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
          VK_DESCRIPTOR_TYPE_SAMPLER})
      sizes.push_back({type, pool_capacity});
    if (pools_in_use_ == pools_.size())
      pools_.emplace_back(driver_.device, vk_.vkCreateDescriptorPool, vk_.vkDestroyDescriptorPool,
                          VkDescriptorPoolCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                     nullptr, 0, pool_capacity,
                                                     static_cast<std::uint32_t>(sizes.size()),
                                                     sizes.data()},
                          "make a descriptor pool");
    ++pools_in_use_;
    descriptors_left_ = pool_capacity;
  }
  descriptors_left_ -= descriptors;
  VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                   pools_[pools_in_use_ - 1], 1, &layout};
  VkDescriptorSet set = VK_NULL_HANDLE;
  check(vk_.vkAllocateDescriptorSets(driver_.device, &info, &set), "make a descriptor set");
  return set;
}

void Descriptors::describe(const VulkanPipeline &pipeline, const Dispatch &work,
                           const ImageLayouts &layouts) {
  contents_.clear();
  for (const BufferRange &range : work.buffers.first(pipeline.slots.size() - work.resources.size()))
    contents_.push_back({buffer_info(range)});
  for (const Resource &resource : work.resources) {
    VkDescriptorType type = pipeline.slots[contents_.size()].type;
    if (type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) {
      contents_.push_back({buffer_info(resource.range)});
    } else if (type == VK_DESCRIPTOR_TYPE_SAMPLER) {
      contents_.push_back({{}, {driver_.sampler(resource.sampler)}});
    } else {
      auto &image = static_cast<VulkanImage &>(*resource.range.buffer);
      contents_.push_back(
          {{},
           {VK_NULL_HANDLE, image.view(resource.part, resource.layering), layouts.current(image)}});
    }
  }
}

void Descriptors::bind(VkCommandBuffer commands, const VulkanPipeline &pipeline,
                       const Dispatch &work, const ImageLayouts &layouts) {
  describe(pipeline, work, layouts);
  for (std::uint32_t set = 0; set < pipeline.set_layouts.size(); ++set) {
    writes_.clear();
    for (std::size_t i = 0; i < pipeline.slots.size(); ++i) {
      if (pipeline.slots[i].at.Set != set)
        continue;
      const auto &[buffer, image] = contents_[i];
      bool is_buffer = buffer.buffer != VK_NULL_HANDLE;
      writes_.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                         .dstBinding = pipeline.slots[i].at.Index,
                         .descriptorCount = 1,
                         .descriptorType = pipeline.slots[i].type,
                         .pImageInfo = is_buffer ? nullptr : &image,
                         .pBufferInfo = is_buffer ? &buffer : nullptr});
    }
    auto count = static_cast<std::uint32_t>(writes_.size());
    if (count == 0)
      continue;
    if (pipeline.pushes_descriptors) {
      vk_.vkCmdPushDescriptorSetKHR(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, set,
                                    count, writes_.data());
      continue;
    }
    VkDescriptorSet made = allocate_set(pipeline.set_layouts[set], count);
    for (VkWriteDescriptorSet &write : writes_)
      write.dstSet = made;
    vk_.vkUpdateDescriptorSets(driver_.device, count, writes_.data(), 0, nullptr);
    vk_.vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, set, 1,
                                &made, 0, nullptr);
  }
}

} // namespace vkk::runtime::vulkan
