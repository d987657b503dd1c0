// Reads what a kernel left in its fault and print regions. Nothing in them is trusted.
#pragma once

#include "vkkc/Manifest/Manifest.h"
#include <vkk/runtime/error.h>

namespace vkk::runtime {

inline constexpr std::size_t fault_region_bytes = 32;
inline constexpr std::size_t print_header_bytes = 8;

std::optional<FaultReport> read_fault(const vkkc::Kernel &kernel, const std::byte *region);

struct Printout {
  std::string text;
  std::uint32_t dropped = 0; ///< Records that did not fit.
};

Printout read_prints(const vkkc::Kernel &kernel, std::span<const std::byte> region);

} // namespace vkk::runtime
