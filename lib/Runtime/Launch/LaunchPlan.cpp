#include "Launch/LaunchPlan.h"

#include "Queue/DeviceState.h"

#include <algorithm>
#include <limits>

namespace vkk::runtime {
namespace {

using Stop = ControlFlow::Stop;

constexpr std::int64_t max_index = std::numeric_limits<std::int32_t>::max();
constexpr std::size_t max_whole_steps = 2048;
constexpr std::size_t max_engine_steps = 1 << 20;
constexpr std::size_t steps_in_a_part = 128;

Axes with_defaults(const Size3 &size, std::int64_t fallback) {
  Axes axes{fallback, fallback, fallback};
  std::copy_n(size.numbers.begin(), std::min(size.dimensions, 3U), axes.begin());
  return axes;
}

/// One that the arguments or the variables have caused, and not the device.
bool is_refusal(const Error &error) {
  return error.code() == ErrorCode::invalid_argument || error.code() == ErrorCode::unsupported;
}

} // namespace

void LaunchPlan::check_range(const Launch &launch) {
  const vkkc::Kernel &description = *facts.kernel->description;
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  if (description.Is == vkkc::Kernel::Kind::Array) {
    if (launch.global || launch.local || launch.offset || launch.global_from)
      facts.reject(invalid, "is an array kernel: its shapes decide the range and workgroup size");
  } else if (!launch.global && !launch.global_from) {
    facts.reject(invalid, "needs a global range");
  }
  facts.global_size = with_defaults(launch.global, 1);
  range_source = launch.global_from ? &*launch.global_from : nullptr;
  facts.has_device_range = range_source != nullptr;
  if (range_source != nullptr) {
    check_range_source(*facts.kernel, *device_, launch);
    // Of the range, the workgroup's shape depends only on whether there are rows.
    facts.global_size[1] = range_source->size() > 1 ? 2 : 1;
  }
  facts.global_offset = with_defaults(launch.offset, 0);
  std::int64_t limit = facts.kernel->is_physical ? std::int64_t{1} << 62 : max_index;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (facts.global_size[axis] < 0 || facts.global_offset[axis] < 0)
      facts.reject(invalid, "cannot have a negative range or offset");
    if (facts.global_size[axis] > limit - facts.global_offset[axis])
      facts.reject(invalid, "cannot have a range that, with its offset, passes ", limit,
                   facts.kernel->is_physical ? "" : "; build it with --addressing=physical");
  }

  std::optional<Axes> &requested = facts.requested_local_size;
  requested.reset();
  if (launch.local)
    requested = with_defaults(launch.local, 1);
  if (const auto &fixed = description.FixedWorkgroupSize) {
    Axes own{(*fixed)[0], (*fixed)[1], (*fixed)[2]};
    if (requested.value_or(own) != own)
      facts.reject(invalid, "has the fixed workgroup size ", join(own, ","), ", not ",
                   join(requested.value_or(own), ","));
    requested = own;
  }
  if (requested && std::ranges::min(*requested) < 1)
    facts.reject(invalid, "needs a workgroup size of at least 1 on each axis");

  if (!description.Cooperates || description.Is == vkkc::Kernel::Kind::Array)
    return;
  if (!requested)
    facts.reject(invalid, "cooperates, so it needs a workgroup size, from the launch or from ",
                 "[[vkk::workgroup_size]]");
  for (std::size_t axis = 0; axis < 3 && range_source == nullptr; ++axis)
    if (facts.global_size[axis] % (*requested)[axis] != 0)
      facts.reject(invalid, "cooperates, so its range ", join(facts.global_size, ","),
                   " must be a multiple of its workgroup size ", join(*requested, ","));
}

std::span<const Argument> LaunchPlan::with_variables(std::span<const Argument> given) {
  const KernelState &state = **kernel;
  if (state.variables.empty())
    return given;
  for (std::size_t index : state.variables)
    bundle_variables_.push_back(device_->variables.array({*kernel, state.bundle}, index));
  all_arguments_.assign(given.begin(), given.end());
  std::size_t position = state.given_parameters.size();
  for (const Array &array : bundle_variables_)
    all_arguments_.push_back(named(state.parameters[position++].name, array));
  return all_arguments_;
}

void LaunchPlan::store_uniform_values() {
  const KernelState &state = **kernel;
  uniform_values_.reserve(state.resources.size()); // The arguments point into it.
  for (std::size_t position : state.resources) {
    const Parameter &parameter = state.parameters[position];
    BoundArgument &argument = facts.arguments[position];
    if (parameter.kind != ParameterKind::uniform_buffer || argument.array != nullptr)
      continue;
    argument.owner = &uniform_values_.emplace_back(
        device_->allocate(Heap::service, static_cast<std::uint64_t>(uniform_bytes(parameter))));
    argument.buffer = argument.owner->get();
    argument.span = {0, parameter.type.size};
    std::copy_n(argument.scalar.data(), parameter.type.size, argument.buffer->mapped);
  }
}

void LaunchPlan::bind(DeviceState &device, const std::shared_ptr<const KernelState> &state,
                      const Launch &launch, std::span<const Argument> arguments) {
  device_ = &device;
  kernel = &state;
  facts.kernel = state.get();
  facts.driver = device.driver.get();
  facts.print_bytes = device.print_bytes;
  bind_arguments(*state, device, with_variables(arguments), facts.arguments);
  check_range(launch);
  prepared = &device.prepare(state);
  store_uniform_values();
}

void LaunchPlan::clear_steps() {
  if (steps.capacity() > 2 * max_whole_steps) { // An engine's launch has left them so large.
    steps = std::vector<PlannedStep>();
    hidden = std::vector<std::uint32_t>();
    variables = std::vector<std::int64_t>();
  }
  steps.clear();
  hidden.clear();
  variables.clear();
  invocations = 0;
}

std::uint64_t LaunchPlan::scratch_for(const std::optional<Formula> &bytes) {
  if (!bytes)
    return 0;
  auto needed = std::max(
      static_cast<std::uint64_t>(std::max<std::int64_t>(facts.evaluate_outside_variant(*bytes), 4)),
      facts.kernel->least_scratch_bytes);
  if (align_up(needed, 4) > facts.max_bound_bytes())
    facts.reject(ErrorCode::unsupported, "needs ", needed, " bytes of scratch memory, and the ",
                 "limit is ", facts.max_bound_bytes());
  return align_up(needed, 4);
}

std::uint64_t LaunchPlan::scratch_of_step() {
  return scratch_for(facts.kernel->steps[flow_.step()].scratch_bytes);
}

bool LaunchPlan::add_step() {
  PlannedStep step;
  if (!planner_.plan(flow_.step(), step))
    return false;
  if (step.dispatches == 0)
    return true;
  const VariantState &variant = *step.variant->state;
  step.first_hidden = hidden.size();
  for (Formula value : variant.hidden)
    hidden.push_back(static_cast<std::uint32_t>(facts.evaluate(value)));
  step.first_variable = variables.size();
  if ((variant.late_inputs & input::variables) != 0)
    variables.insert(variables.end(), facts.variables().begin(), facts.variables().end());
  if (range_source != nullptr)
    step.variant->device_range->evaluate_operands(facts, range_operands);
  invocations += step.invocations;
  scratch_bytes = std::max(scratch_bytes, step.scratch_bytes);
  steps.push_back(step);
  return true;
}

void LaunchPlan::skip_device_loop() {
  is_whole = false;
  flow_.leave_device_loop();
}

bool LaunchPlan::look_at_step(Purpose purpose) {
  if (std::uint64_t bytes = scratch_of_step(); bytes > scratch_bytes) {
    if (purpose == Purpose::queue && flow_.is_speculative()) {
      skip_device_loop();
      return true;
    }
    scratch_bytes = bytes;
  }
  if (purpose == Purpose::queue && steps.size() == max_whole_steps)
    is_whole = false;
  if (is_whole)
    return add_step();
  // Only an OpenCL pipeline can change the plan for the steps before it.
  if (planner_.has_planned(flow_.step()) && facts.driver->info.backend != Backend::opencl)
    return true;
  PlannedStep unused;
  return planner_.plan(flow_.step(), unused);
}

bool LaunchPlan::look_through(Purpose purpose) {
  clear_steps();
  is_whole = true;
  facts.restart();
  planner_.start(*prepared);
  flow_.start();
  scratch_bytes = scratch_for(facts.kernel->scratch_bytes);
  if (std::ranges::min(facts.global_size) == 0)
    return true;
  while (flow_.rounds() <= ControlFlow::max_rounds) {
    try {
      switch (flow_.next()) {
      case Stop::end: return true;
      case Stop::breather: device_->let_others_in(); break;
      case Stop::dispatch:
        if (!look_at_step(purpose))
          return false;
        break;
      case Stop::probe:
        if (purpose == Purpose::queue)
          skip_device_loop();
        else if (!flow_.device_loop()->loop->description->isBounded())
          facts.reject(ErrorCode::unsupported, "has a loop that only the device can end, so it ",
                       "cannot be recorded; give the loop a bound, or launch it on a queue");
        break;
      }
    } catch (const Error &error) {
      // The device may never get this far.
      if (purpose != Purpose::queue || flow_.device_loop() == nullptr || !is_refusal(error))
        throw;
      skip_device_loop();
    }
    if (steps.size() > max_engine_steps)
      facts.reject(ErrorCode::unsupported, "has more than ", max_engine_steps,
                   " dispatches, which ",
                   "are too many to record; lower its loops' bounds, or launch it on a queue");
  }
  flow_.refuse_rounds();
}

void LaunchPlan::make(Purpose purpose) {
  facts.max_invocations = facts.driver->info.limits.max_invocations;
  while (!look_through(purpose)) {
  }
  if (is_whole)
    return;
  flow_variables_.assign(facts.kernel->variable_count, 0);
  facts.set_variables(flow_variables_);
  flow_.start();
  refusal_ = nullptr;
  has_step_in_hand_ = false;
}

LaunchPlan::Sequel LaunchPlan::fill_part() {
  while (steps.size() < steps_in_a_part) {
    bool is_confirmed = std::exchange(has_step_in_hand_, false);
    switch (is_confirmed ? Stop::dispatch : flow_.next()) {
    case Stop::end: return Sequel::end;
    case Stop::probe: return Sequel::probe;
    case Stop::breather: return Sequel::next_part;
    case Stop::dispatch: break;
    }
    if (std::uint64_t bytes = scratch_of_step(); bytes > scratch_bytes) {
      has_step_in_hand_ = !is_confirmed && flow_.device_loop() != nullptr;
      if (has_step_in_hand_)
        return Sequel::confirm;
      // With room to spare, a size that grows in every round seldom has to wait.
      std::uint64_t roomy = std::min(scratch_bytes + scratch_bytes / 2, facts.max_bound_bytes());
      scratch_bytes = std::max(bytes, align_down(roomy, 4));
    }
    if (!add_step())
      facts.reject(ErrorCode::unsupported, "has a step in a loop that ", facts.driver->info.name,
                   " runs only in workgroups of at most ", facts.max_invocations);
  }
  return Sequel::next_part;
}

LaunchPlan::Sequel LaunchPlan::next_part() {
  if (refusal_)
    std::rethrow_exception(std::exchange(refusal_, nullptr));
  clear_steps();
  facts.set_variables(flow_variables_);
  facts.set_group_base({});
  Sequel sequel = Sequel::confirm;
  try {
    sequel = fill_part();
  } catch (const Error &error) {
    if (flow_.device_loop() == nullptr || !is_refusal(error))
      throw;
    refusal_ = std::current_exception();
  }
  flow_variables_ = facts.variables();
  return sequel;
}

void LaunchPlan::leave_device_loop() {
  flow_.leave_device_loop();
  refusal_ = nullptr;
  has_step_in_hand_ = false;
}

} // namespace vkk::runtime
