// Launches whose range is read from an array when they run.
//
// The host plans such a launch for a small range that stands in for the real one, which settles the
// variant and the pipeline. A *prologue* of one invocation then works out, from the manifest's own
// expressions, the grid and the hidden values that depend on the range. It leaves them in a
// RangeRecord, and the kernel's module is changed to read them there, as a uniform buffer. So any
// bundle serves, and other launches pay nothing.
#pragma once

#include "Launch/Facts.h"
#include "Launch/PipelineSlot.h"

namespace vkk::runtime {

/// A module that the runtime has made.
struct OwnModule {
  std::vector<std::uint32_t> words;
  vkkc::Variant description;

  std::span<const std::byte> bytes() const { return std::as_bytes(std::span(words)); }
};

/// For one variant of a kernel, on Vulkan.
class DeviceRange {
public:
  /// Throws if the kernel needs its range before it runs.
  DeviceRange(const DeviceInfo &device, const KernelState &state, const VariantState &variant);

  /// The parts of the expressions that the prologue takes from the host.
  void evaluate_operands(Facts &facts, std::vector<std::int64_t> &values) const;

  OwnModule kernel, prologue;
  std::vector<ResourceBinding> resources; ///< The kernel's own, and then the record.
  std::map<std::vector<std::uint32_t>, PipelineSlot> pipelines;
  PipelineSlot prologue_slot;

private:
  std::vector<Formula> operands_;
  bool is_wide_;
};

/// Throws unless the launch's `global_from` can be its range.
void check_range_source(const KernelState &kernel, const DeviceState &device, const Launch &launch);

/// OpenCL cannot read a grid from the device, so the host does.
inline bool host_reads_range(const DeviceInfo &device, const Launch &launch) {
  return launch.global_from && device.backend == Backend::opencl;
}
/// Waits for the array. Call it without the device's lock.
Launch with_range_read(const KernelState &kernel, const Queue &queue, Launch launch);

} // namespace vkk::runtime
