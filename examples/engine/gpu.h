// What an engine has already: a device, buffers, images and a command buffer. None of it is vkkc's.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

inline void check(VkResult result) {
  if (result < 0)
    throw std::runtime_error("Vulkan failed with VkResult " + std::to_string(result));
}

struct MappedBuffer {
  VkBuffer handle;
  void* data;
};

/// The first Vulkan 1.2 device with a compute queue.
class Gpu {
public:
  /// `features` is a chain of those to enable.
  explicit Gpu(const VkPhysicalDeviceFeatures2* features = nullptr) {
    VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                  .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo instance_info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pApplicationInfo = &application};
    check(vkCreateInstance(&instance_info, nullptr, &instance));
    family = choose_device();
    float priority = 1;
    VkDeviceQueueCreateInfo queue_info{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = family,
                                       .queueCount = 1,
                                       .pQueuePriorities = &priority};
    VkDeviceCreateInfo device_info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .pNext = features,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queue_info};
    check(vkCreateDevice(physical, &device_info, nullptr, &device));
    vkGetDeviceQueue(device, family, 0, &queue);
    pool_ =
        create(vkCreateCommandPool, vkDestroyCommandPool,
               {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family});
  }
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu() {
    for (; !cleanups_.empty(); cleanups_.pop_back())
      cleanups_.back()();
    vkDestroyDevice(device, nullptr);
    vkDestroyInstance(instance, nullptr);
  }

  template <class Handle> using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

  /// The object then lives as long as the Gpu.
  template <class Handle> Handle own(Handle handle, Destroy<Handle> destroy) {
    cleanups_.emplace_back([this, handle, destroy] { destroy(device, handle, nullptr); });
    return handle;
  }

  template <class Info, class Handle>
  Handle create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                Destroy<Handle> destroy, const Info& info) {
    Handle handle{};
    check(make(device, &info, nullptr, &handle));
    return own(handle, destroy);
  }

  MappedBuffer buffer(VkDeviceSize bytes) {
    MappedBuffer made{};
    made.handle =
        create(vkCreateBuffer, vkDestroyBuffer,
               {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                .size = bytes,
                .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, made.handle, &needs);
    // Vulkan promises such memory for every buffer.
    VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(device, made.handle, memory, 0));
    check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &made.data));
    return made;
  }

  VkImage image(const VkImageCreateInfo& description) {
    VkImage made = create(vkCreateImage, vkDestroyImage, description);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, made, &needs);
    check(vkBindImageMemory(device, made, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
    return made;
  }

  /// Records commands, runs them, and waits.
  void run(const std::function<void(VkCommandBuffer)>& record) {
    VkCommandBufferAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool_,
                                           .commandBufferCount = 1};
    VkCommandBuffer commands = nullptr;
    check(vkAllocateCommandBuffers(device, &allocation, &commands));
    VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands, &begin));
    record(commands);
    check(vkEndCommandBuffer(commands));
    VkSubmitInfo submission{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands};
    check(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(queue));
    vkFreeCommandBuffers(device, pool_, 1, &commands);
  }

  VkInstance instance = nullptr;
  VkPhysicalDevice physical = nullptr;
  VkDevice device = nullptr;
  VkQueue queue = nullptr;
  std::uint32_t family = 0;
  VkPhysicalDeviceProperties properties{};

private:
  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(physical, &offered);
    std::uint32_t type = 0;
    while ((needs.memoryTypeBits >> type & 1) == 0 ||
           (offered.memoryTypes[type].propertyFlags & wanted) != wanted)
      ++type;
    return create(vkAllocateMemory, vkFreeMemory,
                  {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                   .allocationSize = needs.size,
                   .memoryTypeIndex = type});
  }

  /// Returns its queue family.
  std::uint32_t choose_device() {
    std::uint32_t count = 0;
    check(vkEnumeratePhysicalDevices(instance, &count, nullptr));
    std::vector<VkPhysicalDevice> candidates(count);
    check(vkEnumeratePhysicalDevices(instance, &count, candidates.data()));
    for (VkPhysicalDevice candidate : candidates) {
      physical = candidate;
      vkGetPhysicalDeviceProperties(candidate, &properties);
      vkGetPhysicalDeviceQueueFamilyProperties(candidate, &count, nullptr);
      std::vector<VkQueueFamilyProperties> families(count);
      vkGetPhysicalDeviceQueueFamilyProperties(candidate, &count, families.data());
      for (std::uint32_t each = 0; each < count; ++each)
        if (properties.apiVersion >= VK_API_VERSION_1_2 &&
            (families[each].queueFlags & VK_QUEUE_COMPUTE_BIT) != 0)
          return each;
    }
    throw std::runtime_error("there is no Vulkan 1.2 device");
  }

  VkCommandPool pool_ = VK_NULL_HANDLE;
  std::vector<std::function<void()>> cleanups_;
};
