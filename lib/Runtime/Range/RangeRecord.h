// What the host, the prologue and the kernel of a launch with a DeviceRange pass to each other.
#pragma once

#include "Driver.h"
#include <vkk/runtime/error.h>

namespace vkk::runtime {

class LaunchPlan;
struct PlannedStep;

/// It lies in a service page, and the 64-bit operands follow it.
struct RangeRecord {
  using Triple = std::array<std::uint32_t, 3>;

  // From the prologue.
  Triple groups; ///< Zeros if the range is refused.
  std::uint32_t is_refused;
  Triple range;
  std::uint32_t padding;
  /// Only the hidden values that depend on the range are set, each at its own place.
  std::array<std::uint32_t, vkkc::MaxPushConstantBytes / 4> pushed;

  // From the host.
  Triple source_words; ///< Where each number is in the bound range of the launch's array.
  std::uint32_t dimensions;
  Triple longest, multiple_of, max_groups;
  std::uint32_t spill_word; ///< Where the spill region is, counting from this record.

  /// Those that the kernel reads.
  static constexpr std::uint64_t uniform_bytes = 160;

  static std::uint64_t bytes(const LaunchPlan &plan);
  /// Returns the range of the array that the prologue reads.
  static BufferRange write(const LaunchPlan &plan, const PlannedStep &step, std::byte *to,
                           std::uint64_t spill_offset);
  static std::optional<FaultReport> read_fault(const vkkc::Kernel &kernel, const std::byte *from);
};

static_assert(offsetof(RangeRecord, source_words) == RangeRecord::uniform_bytes);

} // namespace vkk::runtime
