// What a Vulkan device offers, in the runtime's terms.
#pragma once

#include "Vulkan/Instance.h"
#include "vkkc/Manifest/DriverSwitches.h"
#include "vkkc/Manifest/Manifest.h"
#include <vkk/runtime/sharing.h>

namespace vkk::runtime::vulkan {

struct PhysicalDevice {
  VkPhysicalDevice handle = VK_NULL_HANDLE;
  DeviceInfo info;
  std::string identity;
  DeviceUuid uuid{};
  bool exports_memory = false;   ///< It can, and was asked to.
  bool asks_for_labels = false;  ///< The settings do.
  std::uint32_t api_version = 0; ///< The newest that both it and the instance have.
  std::vector<std::string> extensions;
  std::vector<VkQueueFamilyProperties> families;
  std::uint32_t max_push_descriptors = 0;
  std::uint32_t max_memory_objects = 0;
  std::uint64_t placed_map_alignment = 0;
  std::uint32_t max_subgroups = 0; ///< In a workgroup whose subgroup size is required.
  double seconds_per_tick = 0;
  bool has_tight_math = false;
  /// Unasked, it rounds floats and doubles to nearest and keeps special values in GLSL.std.450.
  bool has_strict_defaults = false;
  bool closes_at_exit = false;
  bool has_little_private_memory = false;
  bool is_lavapipe = false, is_swiftshader = false;
  /// Those of workarounds that its driver is known not to need.
  std::vector<vkkc::DriverSwitch> switches_off;
  VkShaderFloatControlsIndependence denorm_independence{}, rounding_independence{};

  /// Empty if the runtime can use it.
  std::string why_unusable() const;
  /// Whether buffers that share a memory object can be exported as a file descriptor.
  bool can_export_memory(const Instance &instance) const;
  bool has_tool_for_labels(const Instance &instance) const;
  VkBufferUsageFlags buffer_usage() const;
  /// The features whose execution modes are added to the variant's module.
  std::vector<std::string> modes_for(const vkkc::Variant &variant) const;
};

PhysicalDevice describe_device(const Instance &instance, VkPhysicalDevice handle);

} // namespace vkk::runtime::vulkan
