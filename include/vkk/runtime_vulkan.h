// Shares a Vulkan device, its buffers, images and command buffers with an engine.
#pragma once

#include <vkk/runtime.h>

#include <vulkan/vulkan_core.h>

namespace vkk {

struct VulkanHandles {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physical_device = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  VkQueue queue = VK_NULL_HANDLE;
  std::uint32_t queue_family = 0;
  std::uint32_t api_version = VK_API_VERSION_1_1; ///< That the instance was made for.
};

/// The extensions that go with `features` under `api_version`.
VKK_API std::vector<std::string> vulkan_extensions(std::span<const std::string> features,
                                                   std::uint32_t api_version);

/// Uses an engine's device, which must outlive the result and all that is made from it.
/// `features` are those that the engine enabled, and must include "timelineSemaphore". The engine
/// must not use its queue during a call of the runtime.
VKK_API Device adopt_device(const VulkanHandles& handles, std::span<const std::string> features,
                            const DeviceOptions& options = {});

/// An array in an engine's buffer of `bytes`, a multiple of 4, which needs storage and transfer
/// usage. `has_address` tells that it has device-address usage too.
VKK_API Array adopt_buffer(const Queue& queue, VkBuffer buffer, std::uint64_t bytes,
                           ElementType type, const Shape& shape, bool has_address = false);

/// An engine's image, which was made with `description` and is in `layout` whenever the engine has
/// it. The runtime changes that for its own commands, and then back. An image that is in the
/// undefined layout goes to the general one, in `queue`, and stays there.
VKK_API Image adopt_image(const Queue& queue, VkImage image, const VkImageCreateInfo& description,
                          VkImageLayout layout);

VKK_API VulkanHandles vulkan_handles(const Device& device);
/// The array's geometry tells where it lies in this buffer. One of the runtime's own can also be
/// an indirect, vertex, index or uniform buffer.
VKK_API VkBuffer vulkan_buffer(const Array& array);
/// The whole image. One of the runtime's own is in the general layout.
VKK_API VkImage vulkan_image(const Image& image);
VKK_API VkFormat vulkan_format(ImageFormat format);

/// Records launches into an engine's command buffer, with the barriers that they need among
/// themselves. The engine orders them against other work, and submits the buffer once.
class Recording {
public:
  VKK_API Recording(const Device& device, VkCommandBuffer commands);

  VKK_API void launch_list(const Kernel& kernel, const Launch& launch,
                           std::span<const Argument> arguments);
  template <class... Arguments>
  void launch(const Kernel& kernel, const Launch& launch, const Arguments&... arguments) {
    launch_list(kernel, launch, std::array<Argument, sizeof...(Arguments)>{arguments...});
  }

  /// Call once the command buffer has run, or keep the recording until then. Prints, throws the
  /// first fault, and releases the arguments.
  VKK_API void finish();

private:
  struct State; // VKK_API on the whole class would export this too.
  std::shared_ptr<State> state_;
};

} // namespace vkk
