// A Vulkan loader that makes the real device look like another vendor's, and shows what the driver
// is given. Each module is saved as the file that VKK_TEST_MODULE names. VKK_TEST_DRIVER may ask
// for:
//
//   tied-wide, tied-all  subnormals can be kept, and 16 and 64 bits, or all, share each control
//   nvidia               the driver is NVIDIA's own, and not RADV
//   unknown              the driver is one that vkkc has not met
//   show-constants       it prints each pipeline's specialization constants
//   no-pipelines         it refuses every pipeline, and gives no reason
//   wider-subgroups      the usual subgroup is twice as wide as the real one, which is the least
#include "../../Unit/Misbehaviour.h"

#include <vulkan/vulkan_core.h>

#include <cstdio>
#include <dlfcn.h>
#include <span>
#include <string_view>

namespace {

void* real_function(const char* name) {
  static void* loader = dlopen("libvulkan.so.1", RTLD_NOW);
  return dlsym(loader, name);
}
#define REAL(name) reinterpret_cast<PFN_##name>(real_function(#name))

void change(VkPhysicalDeviceFloatControlsProperties& floats) {
  if (!wants("tied-wide") && !wants("tied-all"))
    return;
  floats.denormBehaviorIndependence = floats.roundingModeIndependence =
      wants("tied-all") ? VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE
                        : VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY;
  floats.shaderDenormPreserveFloat16 = floats.shaderDenormPreserveFloat32 =
      floats.shaderDenormPreserveFloat64 = VK_TRUE;
}

void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties2* properties) {
  REAL(vkGetPhysicalDeviceProperties2)(device, properties);
  unsigned widening = wants("wider-subgroups") ? 2 : 1;
  for (void* part = properties->pNext; part != nullptr;
       part = static_cast<VkBaseOutStructure*>(part)->pNext) {
    switch (static_cast<VkBaseOutStructure*>(part)->sType) {
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES:
      change(*static_cast<VkPhysicalDeviceFloatControlsProperties*>(part));
      break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES:
      static_cast<VkPhysicalDeviceDriverProperties*>(part)->driverID =
          wants("nvidia")    ? VK_DRIVER_ID_NVIDIA_PROPRIETARY
          : wants("unknown") ? VK_DRIVER_ID_ARM_PROPRIETARY
                             : VK_DRIVER_ID_MESA_RADV;
      break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES:
      static_cast<VkPhysicalDeviceSubgroupProperties*>(part)->subgroupSize *= widening;
      break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES:
      static_cast<VkPhysicalDeviceSubgroupSizeControlProperties*>(part)->maxSubgroupSize *=
          widening;
      break;
    default: break;
    }
  }
}

VkResult create_module(VkDevice device, const VkShaderModuleCreateInfo* info,
                       const VkAllocationCallbacks* callbacks, VkShaderModule* module) {
  if (const char* path = std::getenv("VKK_TEST_MODULE"))
    if (std::FILE* file = std::fopen(path, "wb")) {
      std::fwrite(info->pCode, 1, info->codeSize, file);
      std::fclose(file);
    }
  return REAL(vkCreateShaderModule)(device, info, callbacks, module);
}

VkResult refuse_pipelines(VkDevice, VkPipelineCache, uint32_t, const VkComputePipelineCreateInfo*,
                          const VkAllocationCallbacks*, VkPipeline* made) {
  *made = VK_NULL_HANDLE;
  return VK_ERROR_UNKNOWN;
}

VkResult show_constants(VkDevice device, VkPipelineCache cache, uint32_t count,
                        const VkComputePipelineCreateInfo* info,
                        const VkAllocationCallbacks* callbacks, VkPipeline* made) {
  if (const VkSpecializationInfo* given = info->stage.pSpecializationInfo)
    for (const auto& entry : std::span(given->pMapEntries, given->mapEntryCount))
      std::printf("constant %u = %u\n", entry.constantID,
                  static_cast<const uint32_t*>(given->pData)[entry.offset / 4]);
  return REAL(vkCreateComputePipelines)(device, cache, count, info, callbacks, made);
}

PFN_vkVoidFunction get_device_function(VkDevice device, const char* name) {
  if (std::string_view(name) == "vkCreateComputePipelines" && wants("show-constants"))
    return reinterpret_cast<PFN_vkVoidFunction>(show_constants);
  if (std::string_view(name) == "vkCreateComputePipelines" && wants("no-pipelines"))
    return reinterpret_cast<PFN_vkVoidFunction>(refuse_pipelines);
  if (std::string_view(name) == "vkCreateShaderModule")
    return reinterpret_cast<PFN_vkVoidFunction>(create_module);
  return REAL(vkGetDeviceProcAddr)(device, name);
}

} // namespace

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char* name) {
  if (std::string_view(name) == "vkGetPhysicalDeviceProperties2")
    return reinterpret_cast<PFN_vkVoidFunction>(get_properties);
  if (std::string_view(name) == "vkGetDeviceProcAddr")
    return reinterpret_cast<PFN_vkVoidFunction>(get_device_function);
  return REAL(vkGetInstanceProcAddr)(instance, name);
}
