#include "Vulkan/PhysicalDevice.h"

#include "Driver.h"
#include "Module/ExecutionModes.h"
#include "Platform/Message.h"
#include "Vulkan/Features.h"

#include <algorithm>

namespace vkk::runtime::vulkan {
namespace {

using Kind = vkkc::DataType::Kind;

struct Properties {
  VkPhysicalDeviceProperties2 core{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  VkPhysicalDeviceIDProperties ids{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
  VkPhysicalDeviceSubgroupProperties subgroup{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  VkPhysicalDeviceMaintenance3Properties allocation{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
  VkPhysicalDeviceMaintenance4Properties buffer{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES};
  VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
  VkPhysicalDeviceFloatControlsProperties floats{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
  VkPhysicalDeviceSubgroupSizeControlProperties subgroup_size{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES};
  VkPhysicalDevicePushDescriptorPropertiesKHR push{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PUSH_DESCRIPTOR_PROPERTIES_KHR};
  VkPhysicalDeviceCooperativeMatrix2PropertiesNV matrix2{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COOPERATIVE_MATRIX_2_PROPERTIES_NV};
  VkPhysicalDeviceShaderSMBuiltinsPropertiesNV nvidia_cores{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV};
  VkPhysicalDeviceShaderCoreProperties2AMD amd_cores{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_2_AMD};
  VkPhysicalDeviceMapMemoryPlacedPropertiesEXT placed_maps{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAP_MEMORY_PLACED_PROPERTIES_EXT};
  VkPhysicalDeviceMemoryProperties memory{};
};

bool has_extension(const PhysicalDevice &device, std::string_view name) {
  return std::ranges::find(device.extensions, name) != device.extensions.end();
}

void read_properties(const Instance &instance, const PhysicalDevice &device, Properties &all) {
  auto link = [&](auto &part, bool is_known) {
    if (is_known)
      part.pNext = std::exchange(all.core.pNext, &part);
  };
  bool is_1_2 = device.api_version >= VK_API_VERSION_1_2;
  link(all.ids, true);
  link(all.subgroup, true);
  link(all.allocation, true);
  link(all.buffer,
       device.api_version >= VK_API_VERSION_1_3 || has_extension(device, "VK_KHR_maintenance4"));
  link(all.driver, is_1_2 || has_extension(device, "VK_KHR_driver_properties"));
  link(all.floats, is_1_2 || has_extension(device, "VK_KHR_shader_float_controls"));
  link(all.subgroup_size, device.api_version >= VK_API_VERSION_1_3 ||
                              has_extension(device, "VK_EXT_subgroup_size_control"));
  link(all.push, has_extension(device, "VK_KHR_push_descriptor"));
  link(all.matrix2, has_extension(device, "VK_NV_cooperative_matrix2"));
  link(all.nvidia_cores, has_extension(device, "VK_NV_shader_sm_builtins"));
  link(all.amd_cores, has_extension(device, "VK_AMD_shader_core_properties2"));
  link(all.placed_maps, has_extension(device, "VK_EXT_map_memory_placed"));
  instance.vk.vkGetPhysicalDeviceProperties2(device.handle, &all.core);
  instance.vk.vkGetPhysicalDeviceMemoryProperties(device.handle, &all.memory);
}

std::uint64_t largest_local_heap(const VkPhysicalDeviceMemoryProperties &memory) {
  std::uint64_t bytes = 0;
  for (const VkMemoryHeap &heap : std::span(memory.memoryHeaps, memory.memoryHeapCount))
    if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0)
      bytes = std::max(bytes, heap.size);
  return bytes;
}

void add_property_features(const Properties &all, std::vector<std::string> &names) {
#define VKK_FLOAT_CONTROL(name)                                                                    \
  if (all.floats.name != VK_FALSE)                                                                 \
    names.emplace_back(#name);
#define VKK_EVERY_WIDTH(name)                                                                      \
  VKK_FLOAT_CONTROL(name##16) VKK_FLOAT_CONTROL(name##32) VKK_FLOAT_CONTROL(name##64)
  VKK_EVERY_WIDTH(shaderSignedZeroInfNanPreserveFloat)
  VKK_EVERY_WIDTH(shaderDenormPreserveFloat)
  VKK_EVERY_WIDTH(shaderRoundingModeRTEFloat)
#undef VKK_EVERY_WIDTH
#undef VKK_FLOAT_CONTROL

  // In the order of their bits.
  constexpr std::array operations{
      "BASIC", "VOTE", "ARITHMETIC", "BALLOT", "SHUFFLE", "SHUFFLE_RELATIVE", "CLUSTERED", "QUAD"};
  for (std::size_t bit = 0; bit < operations.size(); ++bit)
    if ((all.subgroup.supportedOperations >> bit & 1) != 0)
      names.push_back(concat("VK_SUBGROUP_FEATURE_", operations[bit], "_BIT"));
  if (all.push.maxPushDescriptors != 0)
    names.emplace_back("pushDescriptor");
  if ((all.subgroup_size.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) == 0)
    std::erase(names, "subgroupSizeControl");
}

std::optional<Kind> component_kind(VkComponentTypeKHR type) {
  switch (type) {
  case VK_COMPONENT_TYPE_FLOAT16_KHR: return Kind::Float16;
  case VK_COMPONENT_TYPE_BFLOAT16_KHR: return Kind::BFloat16;
  case VK_COMPONENT_TYPE_FLOAT32_KHR: return Kind::Float32;
  case VK_COMPONENT_TYPE_FLOAT64_KHR: return Kind::Float64;
  case VK_COMPONENT_TYPE_SINT8_KHR: return Kind::Int8;
  case VK_COMPONENT_TYPE_UINT8_KHR: return Kind::UInt8;
  case VK_COMPONENT_TYPE_SINT32_KHR: return Kind::Int32;
  case VK_COMPONENT_TYPE_UINT32_KHR: return Kind::UInt32;
  default: return std::nullopt;
  }
}

/// Of A, B and the accumulator, if kernels can use that multiply-add in that scope.
template <class Offer>
std::optional<std::array<Kind, 3>> matrix_kinds(const Offer &offer, VkScopeKHR scope) {
  std::optional<Kind> a = component_kind(offer.AType);
  std::optional<Kind> b = component_kind(offer.BType);
  std::optional<Kind> c = component_kind(offer.CType);
  if (a && b && c && offer.ResultType == offer.CType && offer.scope == scope &&
      offer.saturatingAccumulation == VK_FALSE)
    return std::array{*a, *b, *c};
  return std::nullopt;
}

std::vector<std::string> matrix_shapes(const Instance &instance, VkPhysicalDevice device) {
  std::vector<std::string> names;
  for (const VkCooperativeMatrixPropertiesKHR &shape : enumerate(
           VkCooperativeMatrixPropertiesKHR{VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_KHR},
           instance.vk.vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR, device))
    if (auto kinds = matrix_kinds(shape, VK_SCOPE_SUBGROUP_KHR)) {
      auto [a, b, c] = *kinds;
      names.push_back(matrix_name({shape.MSize, shape.NSize, shape.KSize, a, b, c}));
    }
  return names;
}

std::vector<WorkgroupMatrices> workgroup_matrices(const Instance &instance,
                                                  VkPhysicalDevice device) {
  std::vector<WorkgroupMatrices> all;
  for (const VkCooperativeMatrixFlexibleDimensionsPropertiesNV &offer : enumerate(
           VkCooperativeMatrixFlexibleDimensionsPropertiesNV{
               VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_FLEXIBLE_DIMENSIONS_PROPERTIES_NV},
           instance.vk.vkGetPhysicalDeviceCooperativeMatrixFlexibleDimensionsPropertiesNV, device))
    if (auto kinds = matrix_kinds(offer, VK_SCOPE_WORKGROUP_KHR)) {
      auto [a, b, c] = *kinds;
      all.push_back({offer.MGranularity, offer.NGranularity, offer.KGranularity, ElementKind(a),
                     ElementKind(b), ElementKind(c), offer.workgroupInvocations});
    }
  return all;
}

DeviceLimits limits_of(const Properties &all) {
  const VkPhysicalDeviceLimits &core = all.core.properties.limits;
  std::uint32_t lanes = all.subgroup.subgroupSize;
  bool has_range = all.subgroup_size.minSubgroupSize != 0;
  return {.max_invocations = core.maxComputeWorkGroupInvocations,
          .max_workgroup_size = std::to_array(core.maxComputeWorkGroupSize),
          .max_groups = std::to_array(core.maxComputeWorkGroupCount),
          .max_shared_bytes = core.maxComputeSharedMemorySize,
          .max_bindings = std::min(core.maxPerStageDescriptorStorageBuffers,
                                   core.maxDescriptorSetStorageBuffers),
          .max_sets = core.maxBoundDescriptorSets,
          .max_bound_bytes = core.maxStorageBufferRange,
          // An allocation past maxMemoryAllocationSize may fail, but may be tried.
          .max_allocation_bytes = all.buffer.maxBufferSize != 0
                                      ? all.buffer.maxBufferSize
                                      : all.allocation.maxMemoryAllocationSize,
          .binding_alignment =
              std::max(static_cast<std::uint32_t>(core.minStorageBufferOffsetAlignment), 1U),
          .subgroup_size = lanes,
          .min_subgroup_size = has_range ? all.subgroup_size.minSubgroupSize : lanes,
          .max_subgroup_size = has_range ? all.subgroup_size.maxSubgroupSize : lanes,
          .max_matrix_extent = all.matrix2.cooperativeMatrixFlexibleDimensionsMaxDimension,
          .matrix_shared_bytes = all.matrix2.cooperativeMatrixWorkgroupScopeReservedSharedMemory,
          .memory_bytes = largest_local_heap(all.memory),
          .compute_units =
              std::max(all.nvidia_cores.shaderSMCount, all.amd_cores.activeComputeUnitCount),
          .max_images = core.maxPerStageDescriptorStorageImages,
          .max_textures = core.maxPerStageDescriptorSampledImages,
          .max_samplers = core.maxPerStageDescriptorSamplers,
          .max_uniform_buffers = core.maxPerStageDescriptorUniformBuffers,
          .max_uniform_bytes = core.maxUniformBufferRange};
}

DeviceKind kind_of(VkPhysicalDeviceType type) {
  switch (type) {
  case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return DeviceKind::discrete_gpu;
  case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
  case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU: return DeviceKind::integrated_gpu;
  case VK_PHYSICAL_DEVICE_TYPE_CPU: return DeviceKind::cpu;
  default: return DeviceKind::other;
  }
}

std::vector<vkkc::DriverSwitch> needless_switches(VkDriverId driver) {
  using enum vkkc::DriverSwitch;
  switch (driver) {
  case VK_DRIVER_ID_NVIDIA_PROPRIETARY: return {Mesa, Lavapipe};
  case VK_DRIVER_ID_MESA_LLVMPIPE: return {Nvidia};
  case VK_DRIVER_ID_MESA_RADV:
  case VK_DRIVER_ID_INTEL_OPEN_SOURCE_MESA: return {Nvidia, Lavapipe};
  case VK_DRIVER_ID_GOOGLE_SWIFTSHADER: return {Nvidia, Mesa, Lavapipe};
  default: return {};
  }
}

/// A device may have one setting of a float control for several widths, so a module that sets it
/// for one must set it for the others.
void add_tied_widths(const DeviceInfo &device, std::string_view control,
                     VkShaderFloatControlsIndependence independence,
                     std::vector<std::string> &features) {
  if (independence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL)
    return;
  std::vector<std::string> tied{concat(control, 16), concat(control, 64)};
  if (independence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE)
    tied.push_back(concat(control, 32));
  if (std::ranges::find_first_of(features, tied) != features.end())
    std::ranges::copy_if(tied, std::back_inserter(features),
                         [&](const std::string &feature) { return device.has(feature); });
}

} // namespace

std::vector<std::string> PhysicalDevice::modes_for(const vkkc::Variant &variant) const {
  std::vector<std::string> features = variant.Features;
  auto is_of_subnormals = [](const std::string &feature) {
    return feature.starts_with("shaderDenormPreserveFloat");
  };
  // For every width or for none, since the device may tie a width that lacks it to the others.
  bool keeps_subnormals =
      std::ranges::all_of(variant.OptionalFeatures, [&](const std::string &feature) {
        return !is_of_subnormals(feature) || info.has(feature);
      });
  for (const std::string &feature : variant.OptionalFeatures)
    if (is_of_subnormals(feature) ? keeps_subnormals : info.has(feature))
      features.push_back(feature);
  // These would gain nothing there, and a stricter mode may cost instructions.
  if (has_strict_defaults)
    for (const char *needless :
         {"shaderFloatControls2", "shaderRoundingModeRTEFloat32", "shaderRoundingModeRTEFloat64"})
      std::erase(features, needless);
  add_tied_widths(info, "shaderDenormPreserveFloat", denorm_independence, features);
  add_tied_widths(info, "shaderRoundingModeRTEFloat", rounding_independence, features);
  return features;
}

std::string PhysicalDevice::why_unusable() const {
  if (api_version < VK_API_VERSION_1_1)
    return info.name + " is older than Vulkan 1.1";
  if (!info.has("timelineSemaphore"))
    return info.name + " lacks timelineSemaphore";
  if (std::ranges::none_of(families, [](const VkQueueFamilyProperties &family) {
        return (family.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0;
      }))
    return info.name + " has no compute queue";
  return "";
}

VkBufferUsageFlags PhysicalDevice::buffer_usage() const {
  return VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
         VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
         VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
         VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
         (info.has("bufferDeviceAddress") ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0);
}

bool PhysicalDevice::can_export_memory(const Instance &instance) const {
  if (!has_extension(*this, VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME))
    return false;
  VkPhysicalDeviceExternalBufferInfo buffer{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_BUFFER_INFO,
      .usage = buffer_usage(),
      .handleType = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT};
  VkExternalBufferProperties offer{VK_STRUCTURE_TYPE_EXTERNAL_BUFFER_PROPERTIES};
  instance.vk.vkGetPhysicalDeviceExternalBufferProperties(handle, &buffer, &offer);
  VkExternalMemoryFeatureFlags features = offer.externalMemoryProperties.externalMemoryFeatures;
  return (features & VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT) != 0 &&
         (features & VK_EXTERNAL_MEMORY_FEATURE_DEDICATED_ONLY_BIT) == 0;
}

bool PhysicalDevice::has_tool_for_labels(const Instance &instance) const {
  return api_version >= VK_API_VERSION_1_3 &&
         std::ranges::any_of(
             enumerate(
                 VkPhysicalDeviceToolProperties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TOOL_PROPERTIES},
                 instance.vk.vkGetPhysicalDeviceToolProperties, handle),
             [](const VkPhysicalDeviceToolProperties &tool) {
               return (tool.purposes & VK_TOOL_PURPOSE_DEBUG_MARKERS_BIT_EXT) != 0;
             });
}

PhysicalDevice describe_device(const Instance &instance, VkPhysicalDevice handle) {
  const InstanceFunctions &vk = instance.vk;
  VkPhysicalDeviceProperties core;
  vk.vkGetPhysicalDeviceProperties(handle, &core);
  PhysicalDevice device;
  DeviceInfo &info = device.info;
  device.handle = handle;
  device.api_version = std::min(core.apiVersion, instance.api_version);
  info.name = core.deviceName;
  if (device.api_version < VK_API_VERSION_1_1)
    return device;

  for (const VkExtensionProperties &extension :
       enumerate(VkExtensionProperties{}, vk.vkEnumerateDeviceExtensionProperties, handle, nullptr))
    device.extensions.emplace_back(extension.extensionName);
  device.families =
      enumerate(VkQueueFamilyProperties{}, vk.vkGetPhysicalDeviceQueueFamilyProperties, handle);
  Properties properties;
  read_properties(instance, device, properties);
  FeatureStructs features(device.api_version, device.extensions);
  vk.vkGetPhysicalDeviceFeatures2(handle, features.chain());

  info.kind = kind_of(core.deviceType);
  info.driver = concat(properties.driver.driverName, " ", properties.driver.driverInfo);
  for (std::uint32_t minor = 1; minor <= VK_API_VERSION_MINOR(device.api_version); ++minor)
    info.targets.push_back(concat("vulkan1.", minor));
  info.features = features.names();
  add_property_features(properties, info.features);
  if (info.has("cooperativeMatrix"))
    info.matrices = matrix_shapes(instance, handle);
  if (info.has("cooperativeMatrixWorkgroupScope"))
    info.workgroup_matrices = workgroup_matrices(instance, handle);
  info.limits = limits_of(properties);
  device.identity =
      concat("vulkan ", info.name, " ", core.vendorID, " ", core.deviceID, " ", core.driverVersion,
             " ", join(core.pipelineCacheUUID, "."), " ", modes_revision);
  device.uuid = std::to_array(properties.ids.deviceUUID);
  device.max_push_descriptors = properties.push.maxPushDescriptors;
  device.max_memory_objects = core.limits.maxMemoryAllocationCount;
  device.placed_map_alignment = properties.placed_maps.minPlacedMemoryMapAlignment;
  device.max_subgroups = properties.subgroup_size.maxComputeWorkgroupSubgroups;
  // It uses the instructions that PTX documents as ex2.approx and rcp.approx.
  device.has_tight_math = properties.driver.driverID == VK_DRIVER_ID_NVIDIA_PROPRIETARY;
  // test/Math and the fuzzer show it for this driver.
  device.has_strict_defaults = properties.driver.driverID == VK_DRIVER_ID_NVIDIA_PROPRIETARY;
  device.closes_at_exit = properties.driver.driverID == VK_DRIVER_ID_NVIDIA_PROPRIETARY;
  device.has_little_private_memory = properties.driver.driverID == VK_DRIVER_ID_NVIDIA_PROPRIETARY;
  device.is_lavapipe = properties.driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
  device.is_swiftshader = properties.driver.driverID == VK_DRIVER_ID_GOOGLE_SWIFTSHADER;
  device.switches_off = needless_switches(properties.driver.driverID);
  device.denorm_independence = properties.floats.denormBehaviorIndependence;
  device.rounding_independence = properties.floats.roundingModeIndependence;
  device.seconds_per_tick = core.limits.timestampPeriod * 1e-9;
  return device;
}

} // namespace vkk::runtime::vulkan
