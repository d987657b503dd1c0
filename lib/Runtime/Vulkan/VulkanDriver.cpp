#include "Vulkan/VulkanDriver.h"

#include "Platform/Message.h"
#include "Platform/Process.h"
#include "Vulkan/Features.h"
#include "Vulkan/VulkanImage.h"
#include <vkk/runtime_vulkan.h>

#include <algorithm>
#include <bit>

namespace vkk::runtime {
namespace vulkan {
namespace {

bool is_copy_engine(const VkQueueFamilyProperties &family) {
  return (family.queueFlags & ~(VK_QUEUE_SPARSE_BINDING_BIT | VK_QUEUE_PROTECTED_BIT)) ==
         VK_QUEUE_TRANSFER_BIT;
}

/// One queue of the first compute family; the others from a second if there is one, since that is
/// what lets their work overlap the first's; and one of a family that only copies.
std::vector<VkDeviceQueueCreateInfo> choose_queues(const PhysicalDevice &physical) {
  static constexpr std::array<float, Device::queue_count> priorities{1, 1, 1, 1};
  std::vector<VkDeviceQueueCreateInfo> chosen;
  for (std::uint32_t family = 0; family < physical.families.size() && chosen.size() < 2; ++family)
    if ((physical.families[family].queueFlags & VK_QUEUE_COMPUTE_BIT) != 0)
      chosen.push_back({.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                        .queueFamilyIndex = family,
                        .queueCount = 1,
                        .pQueuePriorities = priorities.data()});
  chosen.back().queueCount =
      std::min(physical.families[chosen.back().queueFamilyIndex].queueCount,
               Device::queue_count + 1 - static_cast<unsigned>(chosen.size()));
  for (std::uint32_t family = 0; family < physical.families.size(); ++family)
    if (is_copy_engine(physical.families[family])) {
      chosen.push_back(
          {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family, 1, priorities.data()});
      break;
    }
  return chosen;
}

} // namespace

VulkanDriver::VulkanDriver(const Instance &instance, PhysicalDevice physical)
    : instance(instance), physical(std::move(physical)) {
  const PhysicalDevice &chosen = this->physical;
  std::vector<std::string> extensions = vulkan_extensions(chosen.info.features, chosen.api_version);
  // Modules built with -g may need it, and it has no feature.
  constexpr std::string_view debug_info = "VK_KHR_shader_non_semantic_info";
  if (chosen.api_version < VK_API_VERSION_1_3 &&
      std::ranges::count(chosen.extensions, debug_info) != 0)
    extensions.emplace_back(debug_info);
  // A device that offers it must have it enabled.
  if (const char *subset = "VK_KHR_portability_subset";
      std::ranges::count(chosen.extensions, subset) != 0)
    extensions.emplace_back(subset);
  if (chosen.exports_memory)
    extensions.emplace_back(VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME);
  std::vector<const char *> names(extensions.size());
  std::ranges::transform(extensions, names.begin(), [](auto &name) { return name.c_str(); });
  FeatureStructs features(chosen.api_version, extensions);
  features.enable(chosen.info.features);

  std::vector<VkDeviceQueueCreateInfo> families = choose_queues(chosen);
  VkDeviceCreateInfo create{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                            .pNext = features.chain(),
                            .queueCreateInfoCount = static_cast<std::uint32_t>(families.size()),
                            .pQueueCreateInfos = families.data(),
                            .enabledExtensionCount = static_cast<std::uint32_t>(names.size()),
                            .ppEnabledExtensionNames = names.data()};
  check(instance.vk.vkCreateDevice(chosen.handle, &create, nullptr, &device), "open the device");
  load();
  for (const VkDeviceQueueCreateInfo &family : families)
    for (std::uint32_t index = 0; index < family.queueCount; ++index) {
      // The last queue serves for copies, whether or not it can do more.
      copy_queue.family = family.queueFamilyIndex;
      vk.vkGetDeviceQueue(device, copy_queue.family, index, &copy_queue.queue);
      if (!is_copy_engine(chosen.families[copy_queue.family]))
        queues.push_back(copy_queue);
    }
}

VulkanDriver::VulkanDriver(const Instance &instance, PhysicalDevice physical, VkDevice borrowed,
                           QueueSlot queue)
    : instance(instance), physical(std::move(physical)), device(borrowed), queues{queue},
      copy_queue(queue) {
  is_borrowed = true;
  load();
}

void VulkanDriver::load() {
  vk.load(instance.vk, device, physical.api_version);
  info = physical.info;
  identity = physical.identity;
  has_tight_math = physical.has_tight_math;
  has_little_private_memory = physical.has_little_private_memory;
  shows_labels = instance.vk.vkCmdBeginDebugUtilsLabelEXT != nullptr &&
                 (physical.asks_for_labels || physical.has_tool_for_labels(instance));
  if (physical.closes_at_exit)
    note_driver_that_closes();
  if (info.has("subgroupSizeControl"))
    max_subgroups = physical.max_subgroups;
}

VulkanDriver::~VulkanDriver() {
  samplers_.clear();
  allocator_.reset();
  exporting_allocator_.reset();
  if (!is_borrowed)
    vk.vkDestroyDevice(device, nullptr);
}

Allocator &VulkanDriver::allocator(bool exports) {
  std::unique_ptr<Allocator> &made = exports ? exporting_allocator_ : allocator_;
  if (!made)
    made = make_allocator(*this, exports);
  return *made;
}

std::unique_ptr<Buffer> VulkanDriver::allocate(Heap heap, std::uint64_t bytes) {
  return allocator(physical.exports_memory && heap == Heap::device).allocate(heap, bytes);
}

std::vector<std::uint32_t> VulkanDriver::queue_families() const {
  std::vector families{queues.front().family, queues.back().family, copy_queue.family};
  families.erase(std::ranges::unique(families).begin(), families.end());
  return families;
}

void VulkanDriver::name_object(VkObjectType type, std::uint64_t handle,
                               const std::string &name) const {
  VkDebugUtilsObjectNameInfoEXT named{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr,
                                      type, handle, name.c_str()};
  if (instance.vk.vkSetDebugUtilsObjectNameEXT != nullptr)
    instance.vk.vkSetDebugUtilsObjectNameEXT(device, &named);
}

void VulkanDriver::set_name(Buffer &buffer, const std::string &name) {
  if (VkBuffer handle = static_cast<VulkanBuffer &>(buffer).handle)
    name_object(VK_OBJECT_TYPE_BUFFER, std::bit_cast<std::uint64_t>(handle), name);
  else
    name_object(VK_OBJECT_TYPE_IMAGE,
                std::bit_cast<std::uint64_t>(static_cast<VulkanImage &>(buffer).image), name);
}

std::shared_ptr<VulkanBuffer> VulkanDriver::adopt(VkBuffer handle) {
  if (std::shared_ptr<VulkanBuffer> known = adopted_[handle].lock())
    return known;
  std::erase_if(adopted_, [](const auto &entry) { return entry.second.expired(); });
  auto buffer = std::make_shared<VulkanBuffer>();
  buffer->handle = handle;
  buffer->has_name = true; // That is for the engine to give.
  adopted_[handle] = buffer;
  return buffer;
}

bool VulkanDriver::has_fused_fma(unsigned bits) {
  std::optional<bool> &known = is_fma_fused_[bits / 64];
  if (!known)
    known = (bits == 32 || info.has("shaderFloat64")) && probe_fused_fma(*this, bits);
  return *known;
}

double VulkanDriver::seconds_between(std::uint64_t start_ticks, std::uint64_t end_ticks) const {
  // The clock wraps at its valid bits.
  unsigned unused = 64 - std::max(physical.families[queues[0].family].timestampValidBits, 1U);
  auto ticks = static_cast<std::int64_t>((end_ticks - start_ticks) << unused) >> unused;
  return static_cast<double>(ticks) * physical.seconds_per_tick;
}

} // namespace vulkan

std::vector<Adapter> vulkan_adapters(const Settings &settings) {
  using namespace vulkan;
  Instance instance = own_instance(settings);
  std::vector<Adapter> adapters;
  for (VkPhysicalDevice handle :
       enumerate(VkPhysicalDevice{}, instance.vk.vkEnumeratePhysicalDevices, instance.handle)) {
    PhysicalDevice physical = describe_device(instance, handle);
    if (std::string reason = physical.why_unusable(); !reason.empty()) {
      adapters.push_back({physical.info, nullptr, reason});
      continue;
    }
    settings.restrict_device(physical.info);
    // Enabled alone, the Vulkan memory model would forbid the scope that atomics on buffers use.
    if (!physical.info.has("vulkanMemoryModelDeviceScope"))
      std::erase(physical.info.features, "vulkanMemoryModel");
    physical.asks_for_labels = settings.labels;
    physical.has_little_private_memory |= settings.minimum_limits;
    physical.exports_memory = settings.exports_memory && physical.can_export_memory(instance);
    adapters.push_back({physical.info, [instance, physical] {
                          return std::make_unique<VulkanDriver>(instance, physical);
                        }});
  }
  if (adapters.empty())
    fail(ErrorCode::no_device, "the Vulkan drivers have no device");
  return adapters;
}

} // namespace vkk::runtime
