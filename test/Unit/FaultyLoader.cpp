// A Vulkan loader that passes calls to the real one, and misbehaves on request. The runtime opens
// it through VKK_VULKAN_LIBRARY. VKK_TEST_DRIVER may ask for:
//
//   non-coherent  mapped memory is a copy, which only flushes and invalidations keep in step
//   vulkan1.1     the instance and the devices have no newer version
//   gpu           the devices claim to be discrete GPUs
//   small-memory  device memory runs out at 256 MiB
//   few-objects   the devices allow 16 memory objects
//   always-busy   no submission is seen to end
//   lose-submit, lose-wait, lose-counter  the device is lost, and that call shows it
#include "Misbehaviour.h"

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <map>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

namespace {

void* real_function(const char* name) {
  static void* loader = dlopen("libvulkan.so.1", RTLD_NOW);
  return dlsym(loader, name);
}
#define REAL(name) reinterpret_cast<PFN_##name>(real_function(#name))

constexpr std::uint32_t few_objects = 16;

struct Memory {
  VkDeviceSize size = 0;
  bool is_dedicated = false;
  char* real = nullptr;
  std::vector<char> cached, clean; ///< What the host sees, and what it last got or flushed.

  void refresh(VkDeviceSize offset, VkDeviceSize bytes) {
    std::memcpy(&cached[offset], real + offset, bytes);
    std::memcpy(&clean[offset], real + offset, bytes);
  }
};

struct Memories {
  std::mutex mutex;
  std::map<VkDeviceMemory, Memory> all;
};

// Vulkan's functions have no place for a context.
Memories memories;

template <class Action> auto with_memories(Action action) {
  std::scoped_lock lock(memories.mutex);
  return action(memories.all);
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* callbacks,
                         VkInstance* instance) {
  VkInstanceCreateInfo changed = *info;
  VkApplicationInfo application = *info->pApplicationInfo;
  if (wants("vulkan1.1"))
    application.apiVersion = VK_API_VERSION_1_1;
  changed.pApplicationInfo = &application;
  return REAL(vkCreateInstance)(&changed, callbacks, instance);
}

void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
  REAL(vkGetPhysicalDeviceProperties)(device, properties);
  if (wants("vulkan1.1"))
    properties->apiVersion = VK_API_VERSION_1_1;
  if (wants("gpu"))
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
  if (wants("few-objects"))
    properties->limits.maxMemoryAllocationCount = few_objects;
}

void get_memory_properties(VkPhysicalDevice device, VkPhysicalDeviceMemoryProperties* properties) {
  REAL(vkGetPhysicalDeviceMemoryProperties)(device, properties);
  for (VkMemoryType& type : properties->memoryTypes)
    if (wants("non-coherent"))
      type.propertyFlags &= ~VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
}

bool is_dedicated(const VkMemoryAllocateInfo& info) {
  const auto* part = static_cast<const VkBaseInStructure*>(info.pNext);
  while (part != nullptr && part->sType != VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO)
    part = part->pNext;
  return part != nullptr;
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info,
                  const VkAllocationCallbacks* callbacks, VkDeviceMemory* memory) {
  return with_memories([&](auto& all) {
    VkDeviceSize total = info->allocationSize;
    for (const auto& entry : all)
      total += entry.second.size;
    if (wants("small-memory") && total > 256 << 20)
      return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    if (wants("few-objects") && all.size() >= few_objects)
      return VK_ERROR_TOO_MANY_OBJECTS;
    VkResult result = REAL(vkAllocateMemory)(device, info, callbacks, memory);
    if (result == VK_SUCCESS)
      all.emplace(*memory, Memory{info->allocationSize, is_dedicated(*info), nullptr, {}, {}});
    return result;
  });
}

void release(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* callbacks) {
  with_memories([&](auto& all) { all.erase(memory); });
  REAL(vkFreeMemory)(device, memory, callbacks);
}

// The runtime maps only whole allocations.
VkResult map(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
             VkMemoryMapFlags flags, void** data) {
  VkResult result = REAL(vkMapMemory)(device, memory, offset, size, flags, data);
  if (result == VK_SUCCESS && wants("non-coherent"))
    with_memories([&](auto& all) {
      Memory& own = all.at(memory);
      own.real = static_cast<char*>(*data);
      own.cached = own.clean = std::vector<char>(own.real, own.real + own.size);
      *data = own.cached.data();
    });
  return result;
}

void unmap(VkDevice device, VkDeviceMemory memory) {
  with_memories([&](auto& all) { all.at(memory).real = nullptr; });
  REAL(vkUnmapMemory)(device, memory);
}

// A write is noticed only if it changes a byte, so a new buffer must start in step.
VkResult bind(VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset) {
  VkMemoryRequirements needs;
  REAL(vkGetBufferMemoryRequirements)(device, buffer, &needs);
  with_memories([&](auto& all) {
    if (all.at(memory).real != nullptr)
      all.at(memory).refresh(offset, needs.size);
  });
  return REAL(vkBindBufferMemory)(device, buffer, memory, offset);
}

VkResult flush(VkDevice device, std::uint32_t count, const VkMappedMemoryRange* ranges) {
  with_memories([&](auto& all) {
    for (const VkMappedMemoryRange& range : std::span(ranges, count)) {
      Memory& own = all.at(range.memory);
      for (VkDeviceSize at = range.offset; at < range.offset + range.size; ++at)
        if (own.cached[at] != own.clean[at])
          own.real[at] = own.clean[at] = own.cached[at];
    }
  });
  return REAL(vkFlushMappedMemoryRanges)(device, count, ranges);
}

VkResult invalidate(VkDevice device, std::uint32_t count, const VkMappedMemoryRange* ranges) {
  with_memories([&](auto& all) {
    for (const VkMappedMemoryRange& range : std::span(ranges, count))
      all.at(range.memory).refresh(range.offset, range.size);
  });
  return REAL(vkInvalidateMappedMemoryRanges)(device, count, ranges);
}

VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* infos, VkFence fence) {
  return wants("lose-submit") ? VK_ERROR_DEVICE_LOST
                              : REAL(vkQueueSubmit)(queue, count, infos, fence);
}

VkResult wait(VkDevice device, const VkSemaphoreWaitInfo* info, std::uint64_t timeout) {
  return wants("lose-wait") ? VK_ERROR_DEVICE_LOST : REAL(vkWaitSemaphores)(device, info, timeout);
}

VkResult read_counter(VkDevice device, VkSemaphore semaphore, std::uint64_t* value) {
  VkResult result = REAL(vkGetSemaphoreCounterValue)(device, semaphore, value);
  if (wants("lose-counter"))
    *value = UINT64_MAX;
  if (wants("always-busy"))
    *value = 0;
  return result;
}

VkResult compile(VkDevice device, VkPipelineCache cache, std::uint32_t count,
                 const VkComputePipelineCreateInfo* infos, const VkAllocationCallbacks* callbacks,
                 VkPipeline* pipelines) {
  note_compile();
  return REAL(vkCreateComputePipelines)(device, cache, count, infos, callbacks, pipelines);
}

PFN_vkVoidFunction get_device_function(VkDevice device, const char* name);

PFN_vkVoidFunction replace(std::string_view name, PFN_vkVoidFunction real) {
#define REPLACE(function, replacement)                                                             \
  if (name == #function && real != nullptr)                                                        \
    return reinterpret_cast<PFN_vkVoidFunction>(PFN_##function{replacement});
  REPLACE(vkCreateInstance, create_instance)
  REPLACE(vkGetDeviceProcAddr, get_device_function)
  REPLACE(vkGetPhysicalDeviceProperties, get_properties)
  REPLACE(vkGetPhysicalDeviceMemoryProperties, get_memory_properties)
  REPLACE(vkAllocateMemory, allocate)
  REPLACE(vkFreeMemory, release)
  REPLACE(vkMapMemory, map)
  REPLACE(vkUnmapMemory, unmap)
  REPLACE(vkBindBufferMemory, bind)
  REPLACE(vkFlushMappedMemoryRanges, flush)
  REPLACE(vkInvalidateMappedMemoryRanges, invalidate)
  REPLACE(vkCreateComputePipelines, compile)
  REPLACE(vkQueueSubmit, submit)
  REPLACE(vkWaitSemaphores, wait)
  REPLACE(vkGetSemaphoreCounterValue, read_counter)
  return real;
}

PFN_vkVoidFunction get_device_function(VkDevice device, const char* name) {
  return replace(name, REAL(vkGetDeviceProcAddr)(device, name));
}

} // namespace

/// A test finds this with `dlsym`.
extern "C" long count_dedicated_objects() {
  return with_memories([](auto& all) {
    return std::ranges::count_if(all, [](const auto& entry) { return entry.second.is_dedicated; });
  });
}

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char* name) {
  return replace(name, REAL(vkGetInstanceProcAddr)(instance, name));
}
