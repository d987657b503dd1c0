// Buffers and images, through VulkanMemoryAllocator.
#include "Launch/Geometry.h"
#include "Platform/Message.h"
#include "Platform/System.h"
#include "Vulkan/VulkanDriver.h"

// The allocator is kept out of the link, where an engine's own copy would clash with it. The
// standard headers that it uses must come first, outside the namespace.
#include <algorithm>
#include <atomic>
#include <bit>
#include <cassert>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <shared_mutex>
#include <type_traits>
#include <utility>
#include <vulkan/vulkan.h>

#define VMA_IMPLEMENTATION
#define VMA_CALL_PRE [[maybe_unused]] static
#define VMA_STATIC_VULKAN_FUNCTIONS 0
#define VMA_DYNAMIC_VULKAN_FUNCTIONS 1
#define VMA_STATS_STRING_ENABLED 0
namespace {
#include <vk_mem_alloc.h>
} // namespace

namespace vkk::runtime::vulkan {
namespace {

/// A device address is then as aligned as a bound range.
constexpr VkDeviceSize buffer_alignment = 256;

/// NVIDIA's driver has such pages only for memory that is dedicated to one buffer. Without them,
/// scattered reads take twice as long.
constexpr VkDeviceSize large_page_bytes = 2 << 20;

constexpr auto exported_as = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;

class AllocatedBuffer final : public VulkanBuffer {
public:
  AllocatedBuffer(VmaAllocator allocator, const VulkanDriver *exporter)
      : allocator_(allocator), exporter_(exporter) {}
  AllocatedBuffer(const AllocatedBuffer &) = delete;
  AllocatedBuffer &operator=(const AllocatedBuffer &) = delete;
  ~AllocatedBuffer() override { vmaDestroyBuffer(allocator_, handle, allocation); }

  void flush(const BufferRange &range) override {
    check(vmaFlushAllocation(allocator_, allocation, range.offset, range.bytes), "flush memory");
  }
  void invalidate(const BufferRange &range) override {
    check(vmaInvalidateAllocation(allocator_, allocation, range.offset, range.bytes),
          "invalidate memory");
  }
  std::optional<ExportedMemory> exported() const override {
    if (exporter_ == nullptr)
      return std::nullopt;
    VmaAllocationInfo2 place;
    vmaGetAllocationInfo2(allocator_, allocation, &place);
    ExportedMemory memory{.bytes = place.blockSize,
                          .offset = place.allocationInfo.offset,
                          .is_dedicated = place.dedicatedMemory != VK_FALSE};
    VkMemoryGetFdInfoKHR request{VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, nullptr,
                                 place.allocationInfo.deviceMemory, exported_as};
    check(exporter_->vk.vkGetMemoryFdKHR(exporter_->device, &request, &memory.descriptor),
          "export memory");
    return memory;
  }

  VmaAllocation allocation = nullptr;

private:
  VmaAllocator allocator_;
  const VulkanDriver *exporter_; ///< Null if the memory cannot be exported.
};

VmaAllocationCreateInfo placement(Heap heap) {
  switch (heap) {
  case Heap::pinned:
    return {.flags =
                VMA_ALLOCATION_CREATE_MAPPED_BIT | VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT,
            .usage = VMA_MEMORY_USAGE_AUTO_PREFER_HOST};
  case Heap::managed:
    // Only the whole of a memory object can be mapped at a chosen address.
    return {.flags = VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT |
                     VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT,
            .usage = VMA_MEMORY_USAGE_AUTO_PREFER_HOST,
            .requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
  case Heap::service:
    return {.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT |
                     VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT,
            .usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
  default:
    // Falling back on the host's memory would make kernels many times slower, without a word.
    return {.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE,
            .requiredFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
  }
}

class BlockAllocator final : public Allocator {
public:
  BlockAllocator(const VulkanDriver &driver, bool exports)
      : driver_(driver), has_addresses_(driver.info.has("bufferDeviceAddress")), exports_(exports) {
    VmaVulkanFunctions functions{.vkGetInstanceProcAddr = driver.instance.vk.vkGetInstanceProcAddr,
                                 .vkGetDeviceProcAddr = driver.instance.vk.vkGetDeviceProcAddr};
    VmaAllocatorCreateInfo info{.physicalDevice = driver.physical.handle,
                                .device = driver.device,
                                .preferredLargeHeapBlockSize = 64 << 20,
                                .pVulkanFunctions = &functions,
                                .instance = driver.instance.handle,
                                .vulkanApiVersion = VK_API_VERSION_1_1};
    if (has_addresses_)
      info.flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT;
    std::array<VkExternalMemoryHandleTypeFlags, VK_MAX_MEMORY_TYPES> handle_types{};
    handle_types.fill(exported_as);
    if (exports)
      info.pTypeExternalMemoryHandleTypes = handle_types.data();
    check(vmaCreateAllocator(&info, &allocator_), "set up the device's memory");
  }
  BlockAllocator(const BlockAllocator &) = delete;
  BlockAllocator &operator=(const BlockAllocator &) = delete;
  ~BlockAllocator() override { vmaDestroyAllocator(allocator_); }

  std::unique_ptr<Buffer> allocate(Heap heap, std::uint64_t bytes) override {
    if (heap == Heap::managed && !(has_addresses_ && driver_.info.has("memoryMapPlaced")))
      heap = Heap::pinned;
    std::vector<std::uint32_t> families = driver_.queue_families();
    auto family_count = static_cast<std::uint32_t>(families.size());
    VkExternalMemoryBufferCreateInfo external{VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
                                              nullptr, exported_as};
    VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .pNext = exports_ ? &external : nullptr,
        .size =
            heap == Heap::managed ? align_up(bytes, driver_.physical.placed_map_alignment) : bytes,
        .usage = driver_.physical.buffer_usage(),
        .sharingMode = family_count == 1 ? VK_SHARING_MODE_EXCLUSIVE : VK_SHARING_MODE_CONCURRENT,
        .queueFamilyIndexCount = family_count,
        .pQueueFamilyIndices = families.data()};
    VmaAllocationCreateInfo wanted = placement(heap);
    if (heap == Heap::device && bytes >= large_page_bytes && has_memory_objects_to_spare())
      wanted.flags |= VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT;
    VmaAllocationInfo placed;
    auto buffer = std::make_unique<AllocatedBuffer>(allocator_, exports_ ? &driver_ : nullptr);
    check(vmaCreateBufferWithAlignment(allocator_, &info, &wanted, buffer_alignment,
                                       &buffer->handle, &buffer->allocation, &placed),
          concat("allocate ", bytes, " bytes").c_str());

    VkMemoryPropertyFlags flags = 0;
    vmaGetAllocationMemoryProperties(allocator_, buffer->allocation, &flags);
    buffer->bytes = bytes;
    if (heap != Heap::device) {
      buffer->mapped = static_cast<std::byte *>(placed.pMappedData);
      buffer->is_coherent = (flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) != 0;
    }
    VkBufferDeviceAddressInfo query{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                    buffer->handle};
    if (has_addresses_)
      buffer->address = driver_.vk.vkGetBufferDeviceAddress(driver_.device, &query);
    if (heap == Heap::managed)
      buffer->mapped = map_at(buffer->address, placed);
    return buffer;
  }

  std::pair<VkImage, std::shared_ptr<void>> allocate(const VkImageCreateInfo &info) override {
    VmaAllocationCreateInfo wanted = placement(Heap::device);
    VkImage image = VK_NULL_HANDLE;
    VmaAllocation allocation = nullptr;
    check(vmaCreateImage(allocator_, &info, &wanted, &image, &allocation, nullptr),
          "allocate an image");
    return {image, {allocation, [owner = allocator_, image](VmaAllocation memory) {
                      vmaDestroyImage(owner, image, memory);
                    }}};
  }

private:
  /// A device may allow only 4,096. Half are left for shared blocks, and for an engine's own use.
  bool has_memory_objects_to_spare() const {
    std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> heaps{};
    vmaGetHeapBudgets(allocator_, heaps.data());
    std::uint32_t in_use = 0;
    for (const VmaBudget &each : heaps)
      in_use += each.statistics.blockCount;
    return in_use < driver_.physical.max_memory_objects / 2;
  }

  /// Maps the memory elsewhere if the process cannot have that address. Freeing it unmaps it.
  std::byte *map_at(std::uint64_t address, const VmaAllocationInfo &memory) const {
    VkMemoryMapPlacedInfoEXT place{VK_STRUCTURE_TYPE_MEMORY_MAP_PLACED_INFO_EXT, nullptr,
                                   std::bit_cast<void *>(address)};
    VkMemoryMapInfoKHR info{.sType = VK_STRUCTURE_TYPE_MEMORY_MAP_INFO_KHR,
                            .memory = memory.deviceMemory,
                            .size = VK_WHOLE_SIZE};
    void *mapped = nullptr;
    if ((address | memory.size) % driver_.physical.placed_map_alignment == 0 &&
        os::reserve_addresses(place.pPlacedAddress, memory.size)) {
      VkMemoryMapInfoKHR placed = info;
      placed.pNext = &place;
      placed.flags = VK_MEMORY_MAP_PLACED_BIT_EXT;
      if (driver_.vk.vkMapMemory2KHR(driver_.device, &placed, &mapped) == VK_SUCCESS)
        return static_cast<std::byte *>(mapped);
      os::release_addresses(place.pPlacedAddress, memory.size);
    }
    check(driver_.vk.vkMapMemory2KHR(driver_.device, &info, &mapped), "map memory");
    return static_cast<std::byte *>(mapped);
  }

  const VulkanDriver &driver_;
  bool has_addresses_, exports_;
  VmaAllocator allocator_ = nullptr;
};

} // namespace

std::unique_ptr<Allocator> make_allocator(const VulkanDriver &driver, bool exports) {
  return std::make_unique<BlockAllocator>(driver, exports);
}

} // namespace vkk::runtime::vulkan
