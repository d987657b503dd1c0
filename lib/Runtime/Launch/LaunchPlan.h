// Works out a launch before anything is recorded, so that one that is refused has no effect.
//
// Most launches are planned whole. One that has many dispatches, or a loop that the device may keep
// going for long, is only looked through for its checks and its scratch memory. It is then planned
// again in parts, each of which is recorded before the next.
#pragma once

#include "Api/Access.h"
#include "Launch/ControlFlow.h"
#include "Launch/StepPlanner.h"

#include <exception>

namespace vkk::runtime {

/// A device reuses its plans, so that a launch allocates nothing.
class LaunchPlan {
public:
  enum class Purpose : std::uint8_t {
    queue,
    engine, ///< Nothing runs until all is recorded, so the plan must be whole.
  };

  /// What must happen once a part has been recorded.
  enum class Sequel : std::uint8_t {
    next_part,
    /// Start to read the word of the device's loop, and leave the loop if the last reading was 0.
    probe,
    /// Wait for that word, and leave the loop if it is 0. What comes next is a refusal or takes
    /// more memory, which a round that has no effect must not cause.
    confirm,
    end,
  };

  LaunchPlan() = default;
  LaunchPlan(const LaunchPlan &) = delete;
  LaunchPlan &operator=(const LaunchPlan &) = delete;
  ~LaunchPlan() = default;

  /// Checks the arguments and the range. The plan refers to all that it is given.
  void bind(DeviceState &device, const std::shared_ptr<const KernelState> &state,
            const Launch &launch, std::span<const Argument> arguments);
  /// Checks the rest, and makes the pipelines. This and `next_part` may let go of the device's
  /// lock.
  void make(Purpose purpose = Purpose::queue);

  /// Of the arrays of its own, which would keep the device open.
  void let_go() {
    bundle_variables_.clear();
    uniform_values_.clear();
  }

  /// For a plan that is not whole: replaces `steps` by those that follow.
  Sequel next_part();
  const ControlFlow &flow() const { return flow_; }
  void leave_device_loop();

  /// Calls `action` with each buffer that the launch is given, and whether it is written.
  template <class Visitor> void for_each_owner(Visitor action) const {
    for (std::size_t i = 0; i < facts.arguments.size(); ++i)
      if (const std::shared_ptr<Buffer> *owner = facts.arguments[i].owner)
        action(*owner, facts.kernel->parameters[i].written);
    if (range_source != nullptr)
      action(Access::buffer(*range_source), false);
  }
  template <class Visitor> void for_each_buffer(Visitor action) const {
    for_each_owner(
        [&](const std::shared_ptr<Buffer> &owner, bool written) { action(*owner, written); });
  }

  const std::shared_ptr<const KernelState> *kernel = nullptr;
  PreparedKernel *prepared = nullptr;
  Facts facts;
  bool is_whole = true;
  std::vector<PlannedStep> steps; ///< Those that have work to do.
  /// Of each step. The batch works out again those that depend on the dispatch.
  std::vector<std::uint32_t> hidden;
  std::vector<std::int64_t> variables;      ///< For the steps that need them for that.
  const Array *range_source = nullptr;      ///< The launch's `global_from`.
  std::vector<std::int64_t> range_operands; ///< The values of DeviceRange::operands.
  std::uint64_t scratch_bytes = 0;
  std::uint64_t invocations = 0; ///< Roughly.

private:
  std::span<const Argument> with_variables(std::span<const Argument> given);
  void store_uniform_values();
  void check_range(const Launch &launch);
  void clear_steps();
  std::uint64_t scratch_for(const std::optional<Formula> &bytes);
  std::uint64_t scratch_of_step();
  /// These return false if the launch must be planned again, as StepPlanner::plan does.
  bool add_step();
  bool look_at_step(Purpose purpose);
  bool look_through(Purpose purpose);
  void skip_device_loop();
  Sequel fill_part();

  DeviceState *device_ = nullptr;
  std::vector<Array> bundle_variables_;
  std::vector<std::shared_ptr<Buffer>> uniform_values_;
  std::vector<Argument> all_arguments_;
  ControlFlow flow_{facts};
  StepPlanner planner_{facts};

  // Between parts.
  std::vector<std::int64_t> flow_variables_; ///< Recording may change those of `facts`.
  std::exception_ptr refusal_;
  bool has_step_in_hand_ = false;
};

} // namespace vkk::runtime
