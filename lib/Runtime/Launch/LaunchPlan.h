// Works out a launch before anything is recorded, so that one that is refused has no effect.
#pragma once

#include "Launch/Facts.h"
#include "Launch/PreparedKernel.h"

namespace vkk::runtime {

struct PlannedStep {
  const StepState *step = nullptr;
  const PreparedVariant *variant = nullptr;
  const Pipeline *pipeline = nullptr;
  Axes local_size{}, groups{};
  std::uint64_t dispatches = 0; ///< More than one if the grid passes the device's limit.
};

/// A device reuses one plan, so that a launch allocates nothing.
class LaunchPlan {
public:
  /// Checks everything, and makes the pipelines. The plan refers to all that it is given.
  void make(DeviceState &device, const std::shared_ptr<const KernelState> &state,
            const Launch &launch, std::span<const Argument> arguments);

  const std::shared_ptr<const KernelState> *kernel = nullptr;
  PreparedKernel *prepared = nullptr;
  Facts facts;
  std::vector<PlannedStep> steps; ///< Those that have work to do.
  std::uint64_t scratch_bytes = 0;
  std::uint64_t invocations = 0; ///< Roughly.

private:
  void check_range(const Launch &launch);
  void check_buffer_sizes() const;
  void check_workgroup(const VariantState &variant) const;
  PreparedVariant &choose_variant(std::size_t step);
  void enter(const VariantState &variant);
  /// Both return false if a pipeline has shown that the launch must be planned again: with smaller
  /// workgroups, on which the steps' conditions may depend, or without one of the variants.
  bool plan_step(std::size_t index);
  bool plan_steps();
  const Pipeline &specialize(PreparedVariant &variant);

  std::optional<Axes> requested_local_size_;
  std::vector<std::uint32_t> pipeline_key_;
};

} // namespace vkk::runtime
