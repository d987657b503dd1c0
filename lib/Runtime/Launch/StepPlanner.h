// Chooses the variant, the grid and the pipeline of one dispatch.
#pragma once

#include "Launch/Facts.h"
#include "Launch/PreparedKernel.h"

namespace vkk::runtime {

struct PlannedStep {
  const StepState *step = nullptr;
  const PreparedVariant *variant = nullptr;
  const Pipeline *pipeline = nullptr;
  VariantFacts facts;
  Axes groups{};
  Axes groups_in_dispatch{};       ///< At most.
  std::uint64_t scratch_bytes = 0; ///< For the private arrays of one dispatch.
  /// None if the grid is empty, and more than one if it passes that limit.
  std::uint64_t dispatches = 0;
  std::uint64_t invocations = 0; ///< Roughly.
  /// Where its own start in the plan's lists.
  std::size_t first_hidden = 0, first_variable = 0;
  const Pipeline *range_pipeline = nullptr; ///< Runs first, if the range comes from the device.
};

class StepPlanner {
public:
  explicit StepPlanner(Facts &facts) : facts_(facts) {}

  void start(PreparedKernel &prepared);
  /// Leaves the facts at those of the variant. Returns false if a pipeline has shown that the
  /// launch must be planned again with smaller workgroups, on which its conditions may depend.
  /// Lets go of the device's lock if a pipeline must be compiled.
  bool plan(std::size_t index, PlannedStep &step);
  /// Whether a loop has come to that step before, with work for it.
  bool has_planned(std::size_t index) const {
    return index < earlier_.size() && earlier_[index].dispatches != 0;
  }

private:
  void check_buffer_sizes();
  void check_workgroup(const VariantState &variant);
  void enter(const VariantState &variant);
  PreparedVariant &choose_variant(std::size_t index);
  void fit_private_arrays(PlannedStep &step, std::uint64_t bytes_of_each) const;
  void plan_grid(PlannedStep &step);
  const Pipeline &specialize(PreparedVariant &variant, const PlannedStep &step);
  bool plan_afresh(std::size_t index, PlannedStep &step);

  Facts &facts_;
  PreparedKernel *prepared_ = nullptr;
  std::vector<PlannedStep> earlier_; ///< The last plan of each step, if the kernel has loops.
  std::array<bool, 2> has_checked_sizes_{}; ///< With aliases apart, and merged.
  std::vector<std::uint32_t> pipeline_key_;
};

} // namespace vkk::runtime
