#include "Vulkan/Instance.h"

#include "Platform/Loader.h"
#include "Platform/Process.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>

namespace vkk::runtime::vulkan {
namespace {

constexpr const char *validation_layer = "VK_LAYER_KHRONOS_validation";

/// The layer (1.4.341) does not see cooperative-matrix loads and stores as accesses. It checks a
/// buffer that has only those with an empty access, which no barrier can allow and which it calls a
/// layout transition. No other hazard of a buffer reads like that. It cannot tell
/// a load from a store, but either needs a barrier after a transfer's write.
bool is_unknown_access(std::string_view id, std::string_view message) {
  auto says = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
  bool lacks_barrier = (says("previously written by vkCmdFillBuffer") ||
                        says("previously written by vkCmdUpdateBuffer") ||
                        says("previously written by vkCmdCopyBuffer")) &&
                       !says("The current synchronization allows");
  return id.starts_with("SYNC-HAZARD-") && says("layout transition") && !says("VkImage") &&
         !lacks_barrier;
}

/// Aborts, so that not even a test that expects an error can pass.
VkBool32 on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                    VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                    const VkDebugUtilsMessengerCallbackDataEXT *data, void * /*user*/) {
  std::string_view id = data->pMessageIdName != nullptr ? data->pMessageIdName : "";
  if (id == "Loader Message" || is_unknown_access(id, data->pMessage))
    return VK_FALSE;
  std::fputs(concat("vkk: Vulkan validation failed: ", id, ": ", data->pMessage, "\n").c_str(),
             stderr);
  std::abort();
}

bool loader_has(const InstanceFunctions &vk, std::string_view name) {
  auto list = reinterpret_cast<PFN_vkEnumerateInstanceExtensionProperties>(
      vk.vkGetInstanceProcAddr(nullptr, "vkEnumerateInstanceExtensionProperties"));
  return std::ranges::any_of(enumerate(VkExtensionProperties{}, list, nullptr),
                             [&](const auto &each) { return each.extensionName == name; });
}

Instance create_instance(const Settings &settings) {
  Instance instance;
  InstanceFunctions &vk = instance.vk;
  Loader loader("Vulkan", settings.vulkan_library);
  loader.require("vkGetInstanceProcAddr", vk.vkGetInstanceProcAddr);
  auto create =
      reinterpret_cast<PFN_vkCreateInstance>(vk.vkGetInstanceProcAddr(nullptr, "vkCreateInstance"));
  if (vk.vkGetInstanceProcAddr(nullptr, "vkEnumerateInstanceVersion") == nullptr)
    fail(ErrorCode::no_device, "the Vulkan loader is older than Vulkan 1.1");

  VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                .pEngineName = "vkk",
                                .apiVersion = instance.api_version};
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                            .pApplicationInfo = &application};

  VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = on_message};
  const VkBool32 on = VK_TRUE;
  const VkBool32 off = VK_FALSE;
  std::array layer_settings{
      VkLayerSettingEXT{validation_layer, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1,
                        &on},
      // Without this, synchronization validation does not see what shaders read and write.
      VkLayerSettingEXT{validation_layer, "syncval_shader_accesses_heuristic",
                        VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on},
      // The cache would let a module pass because it passed on a device with other features.
      VkLayerSettingEXT{validation_layer, "check_shaders_caching", VK_LAYER_SETTING_TYPE_BOOL32_EXT,
                        1, &off}};
  VkLayerSettingsCreateInfoEXT layer_info{VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
                                          &messenger, layer_settings.size(), layer_settings.data()};
  std::vector<const char *> extensions;
  // Without this the loader hides drivers such as MoltenVK.
  if (loader_has(vk, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
    extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
  }
  if (settings.validate) {
    info.pNext = &layer_info;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &validation_layer;
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    extensions.push_back(VK_EXT_LAYER_SETTINGS_EXTENSION_NAME);
  } else if (loader_has(vk, VK_EXT_DEBUG_UTILS_EXTENSION_NAME)) {
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  }
  info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
  info.ppEnabledExtensionNames = extensions.data();

  VkResult result = create(&info, nullptr, &instance.handle);
  if (result == VK_ERROR_EXTENSION_NOT_PRESENT && settings.validate) {
    // A loader from before the settings extension refuses its name, but passes the settings on.
    --info.enabledExtensionCount;
    result = create(&info, nullptr, &instance.handle);
  }
  if (result == VK_ERROR_LAYER_NOT_PRESENT)
    fail(ErrorCode::unsupported, "VKK_VALIDATE is set, but ", validation_layer,
         " is not installed");
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER || result == VK_ERROR_INITIALIZATION_FAILED)
    fail(ErrorCode::no_device, "no Vulkan driver is installed");
  check(result, "start Vulkan");
  vk.load(instance.handle);
  VkDebugUtilsMessengerEXT listening = VK_NULL_HANDLE;
  if (settings.validate) {
    note_validation_layer();
    check(vk.vkCreateDebugUtilsMessengerEXT(instance.handle, &messenger, nullptr, &listening),
          "listen to the validation layer");
  }
  return instance;
}

} // namespace

Instance own_instance(const Settings &settings) {
  static std::mutex mutex;
  static auto &instances = *new std::map<std::pair<std::string, bool>, Instance>;
  std::scoped_lock lock(mutex);
  std::pair key(settings.vulkan_library, settings.validate);
  if (!instances.contains(key))
    instances.emplace(key, create_instance(settings));
  return instances.at(key);
}

Instance borrow_instance(PFN_vkGetInstanceProcAddr get_proc_addr, VkInstance handle,
                         std::uint32_t api_version) {
  Instance instance{{get_proc_addr}, handle, std::min(api_version, VK_API_VERSION_1_3)};
  instance.vk.load(handle);
  return instance;
}

} // namespace vkk::runtime::vulkan
