// Hands an array's memory to another API on the same GPU, such as CUDA.
#pragma once

#include <vkk/runtime/array.h>

namespace vkk {

/// The Vulkan memory object that holds an array, and perhaps others.
struct ExportedMemory {
  int descriptor = -1;       ///< Of the type OPAQUE_FD. The caller closes it, or imports it.
  std::uint64_t bytes = 0;   ///< Of the whole object.
  std::uint64_t offset = 0;  ///< Of the array's buffer, to which its geometry's offset is added.
  bool is_dedicated = false; ///< An importer must be told.
};

using DeviceUuid = std::array<std::uint8_t, 16>;

/// By which other APIs know the device. It is absent unless the device was opened with
/// `exports_memory`, and its driver can do that.
VKK_API std::optional<DeviceUuid> sharing_uuid(const Device& device);

/// The array must not be pinned, and must be kept for as long as the memory is used. Only the host
/// orders the work of the two APIs, by waiting for one before it starts the other.
VKK_API ExportedMemory export_memory(const Array& array);

} // namespace vkk
