#include "Vulkan/Features.h"

#include <vkk/runtime_vulkan.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <limits>

namespace vkk::runtime::vulkan {
namespace {

using Structs = FeatureStructs::Structs;

constexpr std::uint32_t never = std::numeric_limits<std::uint32_t>::max();

struct Group {
  std::size_t offset;
  VkStructureType type;
  std::string_view extension;
  std::uint32_t core_since;
};

struct Feature {
  std::string_view name;
  std::size_t offset;
};

#define VKK_GROUP(member, type, extension, version)                                                \
  Group { offsetof(Structs, member), VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##type, extension, version }
// In the order of the members of Structs.
constexpr std::array groups{
    VKK_GROUP(core, FEATURES_2, "", 0),
    VKK_GROUP(storage16, 16BIT_STORAGE_FEATURES, "", 0),
    VKK_GROUP(storage8, 8BIT_STORAGE_FEATURES, "VK_KHR_8bit_storage", VK_API_VERSION_1_2),
    VKK_GROUP(small_types, SHADER_FLOAT16_INT8_FEATURES, "VK_KHR_shader_float16_int8",
              VK_API_VERSION_1_2),
    VKK_GROUP(atomic_int64, SHADER_ATOMIC_INT64_FEATURES, "VK_KHR_shader_atomic_int64",
              VK_API_VERSION_1_2),
    VKK_GROUP(atomic_float, SHADER_ATOMIC_FLOAT_FEATURES_EXT, "VK_EXT_shader_atomic_float", never),
    VKK_GROUP(atomic_float2, SHADER_ATOMIC_FLOAT_2_FEATURES_EXT, "VK_EXT_shader_atomic_float2",
              never),
    VKK_GROUP(subgroup_types, SHADER_SUBGROUP_EXTENDED_TYPES_FEATURES,
              "VK_KHR_shader_subgroup_extended_types", VK_API_VERSION_1_2),
    VKK_GROUP(subgroup_size, SUBGROUP_SIZE_CONTROL_FEATURES, "VK_EXT_subgroup_size_control",
              VK_API_VERSION_1_3),
    VKK_GROUP(matrix, COOPERATIVE_MATRIX_FEATURES_KHR, "VK_KHR_cooperative_matrix", never),
    VKK_GROUP(matrix2, COOPERATIVE_MATRIX_2_FEATURES_NV, "VK_NV_cooperative_matrix2", never),
    VKK_GROUP(memory_model, VULKAN_MEMORY_MODEL_FEATURES, "VK_KHR_vulkan_memory_model",
              VK_API_VERSION_1_2),
    VKK_GROUP(bfloat16, SHADER_BFLOAT16_FEATURES_KHR, "VK_KHR_shader_bfloat16", never),
    VKK_GROUP(dot_product, SHADER_INTEGER_DOT_PRODUCT_FEATURES, "VK_KHR_shader_integer_dot_product",
              VK_API_VERSION_1_3),
    VKK_GROUP(float_controls2, SHADER_FLOAT_CONTROLS_2_FEATURES_KHR,
              "VK_KHR_shader_float_controls2", never),
    VKK_GROUP(reconvergence, SHADER_MAXIMAL_RECONVERGENCE_FEATURES_KHR,
              "VK_KHR_shader_maximal_reconvergence", never),
    VKK_GROUP(address, BUFFER_DEVICE_ADDRESS_FEATURES, "VK_KHR_buffer_device_address",
              VK_API_VERSION_1_2),
    VKK_GROUP(timeline, TIMELINE_SEMAPHORE_FEATURES, "VK_KHR_timeline_semaphore",
              VK_API_VERSION_1_2),
    VKK_GROUP(maintenance4, MAINTENANCE_4_FEATURES, "VK_KHR_maintenance4", VK_API_VERSION_1_3),
    VKK_GROUP(placed_maps, MAP_MEMORY_PLACED_FEATURES_EXT, "VK_EXT_map_memory_placed", never),
    VKK_GROUP(executables, PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
              "VK_KHR_pipeline_executable_properties", never),
};
#undef VKK_GROUP

#define VKK_FEATURE(member, name)                                                                  \
  Feature { #name, offsetof(Structs, member.name) }
constexpr std::array features{
    VKK_FEATURE(core.features, shaderInt64),
    VKK_FEATURE(core.features, shaderInt16),
    VKK_FEATURE(core.features, shaderFloat64),
    VKK_FEATURE(core.features, shaderStorageImageReadWithoutFormat),
    VKK_FEATURE(core.features, shaderStorageImageWriteWithoutFormat),
    VKK_FEATURE(storage16, storageBuffer16BitAccess),
    VKK_FEATURE(storage8, storageBuffer8BitAccess),
    VKK_FEATURE(small_types, shaderFloat16),
    VKK_FEATURE(small_types, shaderInt8),
    VKK_FEATURE(atomic_int64, shaderBufferInt64Atomics),
    VKK_FEATURE(atomic_int64, shaderSharedInt64Atomics),
    VKK_FEATURE(atomic_float, shaderBufferFloat32Atomics),
    VKK_FEATURE(atomic_float, shaderBufferFloat32AtomicAdd),
    VKK_FEATURE(atomic_float, shaderBufferFloat64Atomics),
    VKK_FEATURE(atomic_float, shaderBufferFloat64AtomicAdd),
    VKK_FEATURE(atomic_float, shaderSharedFloat32Atomics),
    VKK_FEATURE(atomic_float, shaderSharedFloat32AtomicAdd),
    VKK_FEATURE(atomic_float, shaderSharedFloat64Atomics),
    VKK_FEATURE(atomic_float, shaderSharedFloat64AtomicAdd),
    VKK_FEATURE(atomic_float2, shaderBufferFloat32AtomicMinMax),
    VKK_FEATURE(atomic_float2, shaderBufferFloat64AtomicMinMax),
    VKK_FEATURE(atomic_float2, shaderSharedFloat32AtomicMinMax),
    VKK_FEATURE(atomic_float2, shaderSharedFloat64AtomicMinMax),
    VKK_FEATURE(subgroup_types, shaderSubgroupExtendedTypes),
    VKK_FEATURE(subgroup_size, subgroupSizeControl),
    VKK_FEATURE(subgroup_size, computeFullSubgroups),
    VKK_FEATURE(matrix, cooperativeMatrix),
    VKK_FEATURE(matrix2, cooperativeMatrixWorkgroupScope),
    VKK_FEATURE(matrix2, cooperativeMatrixFlexibleDimensions),
    VKK_FEATURE(matrix2, cooperativeMatrixReductions),
    VKK_FEATURE(matrix2, cooperativeMatrixConversions),
    VKK_FEATURE(matrix2, cooperativeMatrixPerElementOperations),
    VKK_FEATURE(matrix2, cooperativeMatrixTensorAddressing),
    VKK_FEATURE(matrix2, cooperativeMatrixBlockLoads),
    VKK_FEATURE(memory_model, vulkanMemoryModel),
    VKK_FEATURE(memory_model, vulkanMemoryModelDeviceScope),
    VKK_FEATURE(bfloat16, shaderBFloat16Type),
    VKK_FEATURE(bfloat16, shaderBFloat16CooperativeMatrix),
    VKK_FEATURE(dot_product, shaderIntegerDotProduct),
    VKK_FEATURE(float_controls2, shaderFloatControls2),
    VKK_FEATURE(reconvergence, shaderMaximalReconvergence),
    VKK_FEATURE(address, bufferDeviceAddress),
    VKK_FEATURE(timeline, timelineSemaphore),
    VKK_FEATURE(maintenance4, maintenance4),
    VKK_FEATURE(placed_maps, memoryMapPlaced),
    VKK_FEATURE(executables, pipelineExecutableInfo),
};
#undef VKK_FEATURE

template <class Names> bool contains(const Names &names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

const Group &group_of(const Feature &feature) {
  return *std::prev(std::ranges::upper_bound(groups, feature.offset, {}, &Group::offset));
}

} // namespace

FeatureStructs::FeatureStructs(std::uint32_t api_version, std::span<const std::string> extensions) {
  void *next = nullptr;
  for (const Group &group : std::views::reverse(groups)) {
    if (api_version < group.core_since && !contains(extensions, group.extension))
      continue;
    VkBaseOutStructure header{group.type, static_cast<VkBaseOutStructure *>(next)};
    next = reinterpret_cast<std::byte *>(&structs_) + group.offset;
    std::memcpy(next, &header, sizeof header);
  }
}

std::vector<std::string> FeatureStructs::names() const {
  std::vector<std::string> present;
  const auto *flags = reinterpret_cast<const VkBool32 *>(&structs_);
  for (const Feature &feature : features)
    if (flags[feature.offset / sizeof(VkBool32)] != VK_FALSE)
      present.emplace_back(feature.name);
  return present;
}

void FeatureStructs::enable(std::span<const std::string> names) {
  auto *flags = reinterpret_cast<VkBool32 *>(&structs_);
  for (const Feature &feature : features)
    flags[feature.offset / sizeof(VkBool32)] = contains(names, feature.name) ? VK_TRUE : VK_FALSE;
}

} // namespace vkk::runtime::vulkan

std::vector<std::string> vkk::vulkan_extensions(std::span<const std::string> features,
                                                std::uint32_t api_version) {
  using namespace runtime::vulkan;
  std::vector<std::string> extensions;
  auto add = [&](std::string_view extension) {
    if (!contains(extensions, extension))
      extensions.emplace_back(extension);
  };
  for (const Feature &feature : runtime::vulkan::features)
    if (contains(features, feature.name) && api_version < group_of(feature).core_since)
      add(group_of(feature).extension);
  for (const std::string &name : features) {
    if (name == "pushDescriptor")
      add("VK_KHR_push_descriptor");
    if (api_version < VK_API_VERSION_1_2 &&
        (name.find("Preserve") != std::string::npos || name.starts_with("shaderRoundingMode")))
      add("VK_KHR_shader_float_controls");
  }
  // Extensions that others build on.
  if (contains(extensions, "VK_EXT_shader_atomic_float2"))
    add("VK_EXT_shader_atomic_float");
  if (contains(extensions, "VK_EXT_map_memory_placed"))
    add("VK_KHR_map_memory2");
  if (contains(extensions, "VK_NV_cooperative_matrix2"))
    add("VK_KHR_cooperative_matrix");
  if (contains(extensions, "VK_KHR_shader_float_controls2") && api_version < VK_API_VERSION_1_2)
    add("VK_KHR_shader_float_controls");
  return extensions;
}
