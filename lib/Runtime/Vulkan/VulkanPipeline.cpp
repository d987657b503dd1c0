#include "Vulkan/VulkanPipeline.h"

#include "Module/ExecutionModes.h"
#include "Module/ForLavapipe.h"
#include "Module/ForSwiftShader.h"
#include "Module/PrivateArrays.h"
#include "Platform/Message.h"
#include "vkkc/Manifest/PipelineHints.h"

#include <algorithm>
#include <bit>

namespace vkk::runtime::vulkan {
namespace {

std::string value_of(const VkPipelineExecutableStatisticKHR &statistic) {
  switch (statistic.format) {
  case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
    return statistic.value.b32 != VK_FALSE ? "true" : "false";
  case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR: return concat(statistic.value.i64);
  case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR: return concat(statistic.value.u64);
  default: return std::to_string(statistic.value.f64);
  }
}

/// NVIDIA's driver gives no reason when it refuses them.
void blame_private_arrays(std::span<const std::byte> module) {
  if (std::uint64_t bytes = private_array_bytes(module); bytes > vkkc::MaxPortablePrivateBytes)
    fail(ErrorCode::driver_failure,
         "cannot compile the module: its local arrays, heap and stack take ", bytes,
         " bytes for each invocation, and some drivers allow only 15 KiB; keep large arrays in a "
         "buffer");
}

VkDescriptorType descriptor_type(vkkc::Argument::Kind kind) {
  switch (kind) {
  case vkkc::Argument::Kind::Image: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
  case vkkc::Argument::Kind::Texture: return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  case vkkc::Argument::Kind::Sampler: return VK_DESCRIPTOR_TYPE_SAMPLER;
  default: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  }
}

std::vector<VulkanPipeline::Slot> slots_of(const PipelineSource &source) {
  std::vector<VulkanPipeline::Slot> slots;
  for (vkkc::Binding binding : source.bindings)
    slots.push_back({binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER});
  for (const ResourceBinding &resource : source.resources)
    slots.push_back({resource.at, descriptor_type(resource.kind)});
  return slots;
}

} // namespace

void VulkanPipeline::make_layout() {
  const DeviceFunctions &vk = driver_.vk;
  std::uint32_t set_count = slots.empty() ? 0 : std::ranges::max(slots, {}, &Slot::at).at.Set + 1;
  // Only one set of a layout can be pushed.
  pushes_descriptors = driver_.info.has("pushDescriptor") && !slots.empty() &&
                       slots.size() <= driver_.physical.max_push_descriptors &&
                       std::ranges::min(slots, {}, &Slot::at).at.Set + 1 == set_count;
  for (std::uint32_t set = 0; set < set_count; ++set) {
    std::vector<VkDescriptorSetLayoutBinding> members;
    for (const Slot &slot : slots)
      if (slot.at.Set == set)
        members.push_back({slot.at.Index, slot.type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
    VkDescriptorSetLayoutCreateInfo info{.sType =
                                             VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                         .bindingCount = static_cast<std::uint32_t>(members.size()),
                                         .pBindings = members.data()};
    if (pushes_descriptors && !members.empty())
      info.flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR;
    set_layouts.emplace_back(driver_.device, vk.vkCreateDescriptorSetLayout,
                             vk.vkDestroyDescriptorSetLayout, info, "make a descriptor set layout");
  }
  std::vector<VkDescriptorSetLayout> sets(set_layouts.begin(), set_layouts.end());
  VkPushConstantRange push{VK_SHADER_STAGE_COMPUTE_BIT, 0, push_bytes};
  layout = {driver_.device, vk.vkCreatePipelineLayout, vk.vkDestroyPipelineLayout,
            VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = set_count,
                                       .pSetLayouts = sets.data(),
                                       .pushConstantRangeCount = push_bytes != 0 ? 1U : 0U,
                                       .pPushConstantRanges = &push},
            "make a pipeline layout"};
}

VulkanPipeline::VulkanPipeline(const VulkanDriver &driver, const PipelineSource &source)
    : slots(slots_of(source)), push_bytes(std::max(source.push_bytes, source.variant.PushBytes)),
      driver_(driver) {
  const DeviceFunctions &vk = driver.vk;
  make_layout();
  std::vector<std::uint32_t> code = with_execution_modes(source.module, source.variant.EntryPoint,
                                                         driver.physical.modes_for(source.variant));
  if (driver.physical.is_lavapipe)
    code = adapted_to_lavapipe(std::as_bytes(std::span(code)));
  if (driver.physical.is_swiftshader)
    code = adapted_to_swiftshader(std::as_bytes(std::span(code)));
  Owned<VkShaderModule> module(
      driver.device, vk.vkCreateShaderModule, vk.vkDestroyShaderModule,
      VkShaderModuleCreateInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                               .codeSize = 4 * code.size(),
                               .pCode = code.data()},
      "load the module");
  if (source.for_disk)
    cache_ = {driver.device, vk.vkCreatePipelineCache, vk.vkDestroyPipelineCache,
              VkPipelineCacheCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                        .initialDataSize = source.cached.size(),
                                        .pInitialData = source.cached.data()},
              "make a pipeline cache"};

  std::vector<VkSpecializationMapEntry> entries(source.spec_ids.size());
  for (std::uint32_t i = 0; i < entries.size(); ++i)
    entries[i] = {source.spec_ids[i], 4 * i, 4};
  std::vector values(source.spec_values.begin(), source.spec_values.end());
  auto set_unlisted = [&](auto constant, std::uint32_t value) {
    auto id = static_cast<std::uint32_t>(constant);
    if (std::ranges::count(source.spec_ids, id) != 0)
      return;
    entries.push_back({id, static_cast<std::uint32_t>(4 * values.size()), 4});
    values.push_back(value);
  };
  for (vkkc::DriverSwitch off : driver.physical.switches_off)
    set_unlisted(off, 0);
  if (source.starts_at_zero)
    set_unlisted(vkkc::PipelineHint::HasBase, 0);
  bool requires_size = source.subgroup_size != 0 && driver.info.has("subgroupSizeControl");
  bool requires_full = source.full_subgroups && driver.info.has("computeFullSubgroups");
  if (requires_size && requires_full)
    set_unlisted(vkkc::PipelineHint::FullSubgroupLanes, source.subgroup_size);
  VkSpecializationInfo specialization{static_cast<std::uint32_t>(entries.size()), entries.data(),
                                      4 * values.size(), values.data()};
  VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = module,
                .pName = source.variant.EntryPoint.c_str(),
                .pSpecializationInfo = entries.empty() ? nullptr : &specialization},
      .layout = layout};
  VkPipelineShaderStageRequiredSubgroupSizeCreateInfo lanes{
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO, nullptr,
      source.subgroup_size};
  if (requires_size)
    info.stage.pNext = &lanes;
  if (requires_full)
    info.stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
  if (source.varying_subgroups)
    info.stage.flags |= VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT;
  if (driver.info.has("pipelineExecutableInfo"))
    info.flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;

  auto create = [&](VkDevice device, const VkComputePipelineCreateInfo *wanted,
                    const VkAllocationCallbacks *callbacks, VkPipeline *made) {
    VkResult result = vk.vkCreateComputePipelines(device, cache_, 1, wanted, callbacks, made);
    if (result == VK_ERROR_UNKNOWN)
      blame_private_arrays(source.module);
    return result;
  };
  handle = {driver.device, create, vk.vkDestroyPipeline, info, "compile the module"};
  driver.name_object(VK_OBJECT_TYPE_PIPELINE, std::bit_cast<std::uint64_t>(VkPipeline(handle)),
                     std::string(source.name));
  if (!source.cached.empty())
    cache_ = {};
}

std::vector<std::byte> VulkanPipeline::serialize() {
  Owned<VkPipelineCache> cache = std::move(cache_);
  std::size_t size = 0;
  driver_.vk.vkGetPipelineCacheData(driver_.device, cache, &size, nullptr);
  std::vector<std::byte> bytes(size);
  if (driver_.vk.vkGetPipelineCacheData(driver_.device, cache, &size, bytes.data()) != VK_SUCCESS)
    return {};
  bytes.resize(size);
  return bytes;
}

std::vector<std::string> VulkanPipeline::statistics() const {
  std::vector<std::string> all;
  if (!driver_.info.has("pipelineExecutableInfo"))
    return all;
  const DeviceFunctions &vk = driver_.vk;
  VkPipelineInfoKHR whole{VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, nullptr, handle};
  std::uint32_t executables = 0;
  check(vk.vkGetPipelineExecutablePropertiesKHR(driver_.device, &whole, &executables, nullptr),
        "read a pipeline's statistics");
  for (std::uint32_t index = 0; index < executables; ++index) {
    VkPipelineExecutableInfoKHR part{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, nullptr,
                                     handle, index};
    for (const VkPipelineExecutableStatisticKHR &statistic : enumerate(
             VkPipelineExecutableStatisticKHR{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR},
             vk.vkGetPipelineExecutableStatisticsKHR, driver_.device, &part))
      all.push_back(concat(statistic.name, " = ", value_of(statistic)));
  }
  return all;
}

std::unique_ptr<Pipeline> VulkanDriver::make_pipeline(const PipelineSource &source) {
  return std::make_unique<VulkanPipeline>(*this, source);
}

} // namespace vkk::runtime::vulkan
