// What one device keeps for one kernel: the variants it can run, their pipelines, and pages of the
// service buffer.
#pragma once

#include "Bundle/BundleState.h"
#include "Launch/PipelineSlot.h"
#include "Queue/RecordedLaunches.h"
#include "Range/DeviceRange.h"

namespace vkk::runtime {

class DeviceState;

struct PreparedVariant {
  const VariantState *state = nullptr;
  std::int64_t constants_offset = 0; ///< In every service page.
  bool asks_for_base = false;        ///< Its module has the constant PipelineHint::HasBase.
  /// By the specialization constants' values, and then PipelineSource's `subgroup_size`,
  /// `full_subgroups`, `varying_subgroups` and `starts_at_zero`.
  std::map<std::vector<std::uint32_t>, PipelineSlot> pipelines;
  bool fails_to_build = false; ///< The driver refused its module, so launches pass over it.
  std::unique_ptr<DeviceRange> device_range{}; ///< Made for the first launch that needs it.
};

/// The constants of every variant, then room for the other regions of several launches. A page
/// serves one batch at a time, so launches need no barrier or copy for it.
struct ServicePage {
  std::shared_ptr<Buffer> buffer;
  std::uint64_t used = 0;
};

class PreparedKernel {
public:
  /// Throws if the device cannot run the kernel.
  PreparedKernel(DeviceState &device, const std::shared_ptr<const KernelState> &kernel);

  /// Once it has, nothing but the destructor may be called.
  bool has_expired() const { return owner_.expired(); }

  std::span<PreparedVariant> variants(std::size_t step) { return steps_[step]; }
  /// Lets go of the device's lock if the pipeline must be compiled.
  const Pipeline &pipeline(PreparedVariant &variant, const std::vector<std::uint32_t> &key,
                           bool has_device_range);
  /// After `pipeline`.
  const Pipeline &range_pipeline(PreparedVariant &variant);

  bool has_constants() const { return constants_bytes_ != 0; }
  ServicePage take_page(std::uint64_t free_bytes);
  void return_page(ServicePage page) { idle_pages_.push_back(std::move(page.buffer)); }
  RecordedLaunches &recorded_launches() { return recorded_launches_; }

private:
  DeviceState &device_;
  std::weak_ptr<const KernelState> owner_;
  const KernelState &kernel_;
  std::vector<vkkc::Binding> bindings_;
  std::vector<ResourceBinding> resources_;
  std::vector<std::vector<PreparedVariant>> steps_;
  std::map<const std::byte *, std::pair<std::uint64_t, std::size_t>> constants_; ///< Offset, size.
  std::uint64_t constants_bytes_ = 0;
  Heap page_heap_ = Heap::pinned;
  std::vector<std::shared_ptr<Buffer>> idle_pages_;
  RecordedLaunches recorded_launches_;
};

} // namespace vkk::runtime
