// The Vulkan back end's device.
#pragma once

#include "Driver.h"
#include "Vulkan/PhysicalDevice.h"

#include <map>

namespace vkk::runtime::vulkan {

class VulkanBuffer : public Buffer {
public:
  /// Make the host's writes visible to the device, and the device's to the host.
  virtual void flush(const BufferRange & /*range*/) {}
  virtual void invalidate(const BufferRange & /*range*/) {}
  virtual std::optional<ExportedMemory> exported() const { return std::nullopt; }

  VkBuffer handle = VK_NULL_HANDLE; ///< Null for a VulkanImage.
  bool is_coherent = true;
};

class VulkanImage;

class Allocator {
public:
  virtual ~Allocator() = default;
  virtual std::unique_ptr<Buffer> allocate(Heap heap, std::uint64_t bytes) = 0;
  /// The image lasts as long as the pointer does.
  virtual std::pair<VkImage, std::shared_ptr<void>> allocate(const VkImageCreateInfo &info) = 0;
};

struct QueueSlot {
  std::uint32_t family = 0;
  VkQueue queue = VK_NULL_HANDLE;
};

class VulkanDriver final : public Driver {
public:
  /// Makes a device with the features in `physical.info`.
  VulkanDriver(const Instance &instance, PhysicalDevice physical);
  /// Uses an engine's device.
  VulkanDriver(const Instance &instance, PhysicalDevice physical, VkDevice borrowed,
               QueueSlot queue);
  VulkanDriver(const VulkanDriver &) = delete;
  VulkanDriver &operator=(const VulkanDriver &) = delete;
  ~VulkanDriver() override;

  std::unique_ptr<Buffer> allocate(Heap heap, std::uint64_t bytes) override;
  std::shared_ptr<Buffer> make_image(const ImageShape &shape, ImageAbilities &can) override;
  void set_name(Buffer &buffer, const std::string &name) override;
  std::unique_ptr<Pipeline> make_pipeline(const PipelineSource &source) override;
  std::unique_ptr<Stream> make_stream(unsigned index) override;
  bool has_fused_fma(unsigned bits) override;
  double seconds_between(std::uint64_t start_ticks, std::uint64_t end_ticks) const override;

  /// One object for each of an engine's buffers, since hazards and aliases are found by identity.
  std::shared_ptr<VulkanBuffer> adopt(VkBuffer handle);
  std::shared_ptr<VulkanImage> adopt(VkImage handle, const VkImageCreateInfo &description);
  /// Made when it is first asked for, by the code of a Sampler.
  VkSampler sampler(std::uint32_t code) const;
  /// Does nothing without VK_EXT_debug_utils.
  void name_object(VkObjectType type, std::uint64_t handle, const std::string &name) const;
  /// Those that share the runtime's own buffers and images.
  std::vector<std::uint32_t> queue_families() const;

  const Instance instance;
  const PhysicalDevice physical;
  DeviceFunctions vk;
  VkDevice device = VK_NULL_HANDLE;
  std::vector<QueueSlot> queues; ///< That compute. Streams share them if there are too few.
  QueueSlot copy_queue;

private:
  void load();
  Allocator &allocator(bool exports);

  /// Mapped memory is never exported, so it stays out of the second one's blocks.
  std::unique_ptr<Allocator> allocator_, exporting_allocator_;
  std::map<VkBuffer, std::weak_ptr<VulkanBuffer>> adopted_;
  std::map<VkImage, std::weak_ptr<VulkanImage>> adopted_images_;
  mutable std::map<std::uint32_t, Owned<VkSampler>> samplers_;
  std::array<std::optional<bool>, 2> is_fma_fused_; ///< For 32 and 64 bits.
};

std::unique_ptr<Allocator> make_allocator(const VulkanDriver &driver, bool exports);

/// Runs a multiply-add whose result tells.
bool probe_fused_fma(Driver &driver, unsigned bits);

} // namespace vkk::runtime::vulkan
