// The kernel that copies between views. Each invocation moves one unit of 1, 2 or 4 bytes.
//
// Its buffers are the source and the destination. Its push words are the index of the first unit
// in each, the base-2 logarithm of a workgroup's width, and then an extent and two strides for each
// axis. A workgroup is a tile of the first two axes, and the grid's third axis counts the others.
#pragma once

#include <vkk/runtime/device.h>

namespace vkk::runtime {

struct CopyKernelShape {
  static constexpr std::uint32_t first_axis_word = 3;

  std::uint32_t unit_bytes = 4;
  std::uint32_t axes = 3;        ///< At least 3.
  std::uint32_t invocations = 0; ///< A power of two.

  std::uint32_t push_words() const { return first_axis_word + 3 * axes; }
  auto operator<=>(const CopyKernelShape &) const = default;
};

inline constexpr std::string_view copy_entry_point = "copy_view";

std::vector<std::uint32_t> copy_module(Backend backend, CopyKernelShape shape);

} // namespace vkk::runtime
