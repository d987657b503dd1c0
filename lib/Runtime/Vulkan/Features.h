// Maps the manifest's feature names to Vulkan's structs and extensions.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace vkk::runtime::vulkan {

/// Every struct that has a feature which a kernel or the runtime may use.
class FeatureStructs {
public:
  /// Links the structs that a device with this version and these extensions knows.
  FeatureStructs(std::uint32_t api_version, std::span<const std::string> extensions);
  FeatureStructs(const FeatureStructs &) = delete;
  FeatureStructs &operator=(const FeatureStructs &) = delete;
  ~FeatureStructs() = default;

  VkPhysicalDeviceFeatures2 *chain() { return &structs_.core; }
  std::vector<std::string> names() const;
  void enable(std::span<const std::string> names);

  struct Structs {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDevice16BitStorageFeatures storage16;
    VkPhysicalDevice8BitStorageFeatures storage8;
    VkPhysicalDeviceShaderFloat16Int8Features small_types;
    VkPhysicalDeviceShaderAtomicInt64Features atomic_int64;
    VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomic_float;
    VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT atomic_float2;
    VkPhysicalDeviceShaderSubgroupExtendedTypesFeatures subgroup_types;
    VkPhysicalDeviceSubgroupSizeControlFeatures subgroup_size;
    VkPhysicalDeviceCooperativeMatrixFeaturesKHR matrix;
    VkPhysicalDeviceCooperativeMatrix2FeaturesNV matrix2;
    VkPhysicalDeviceVulkanMemoryModelFeatures memory_model;
    VkPhysicalDeviceShaderBfloat16FeaturesKHR bfloat16;
    VkPhysicalDeviceShaderIntegerDotProductFeatures dot_product;
    VkPhysicalDeviceShaderFloatControls2FeaturesKHR float_controls2;
    VkPhysicalDeviceShaderMaximalReconvergenceFeaturesKHR reconvergence;
    VkPhysicalDeviceBufferDeviceAddressFeatures address;
    VkPhysicalDeviceTimelineSemaphoreFeatures timeline;
    VkPhysicalDeviceMaintenance4Features maintenance4;
    VkPhysicalDeviceMapMemoryPlacedFeaturesEXT placed_maps;
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR executables;
  };

private:
  Structs structs_{};
};

} // namespace vkk::runtime::vulkan
