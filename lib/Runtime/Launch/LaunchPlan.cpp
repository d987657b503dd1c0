#include "Launch/LaunchPlan.h"

#include "Platform/Message.h"
#include "Queue/DeviceState.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace vkk::runtime {
namespace {

constexpr std::int64_t max_index = std::numeric_limits<std::int32_t>::max();
constexpr std::uint64_t max_dispatches = 1 << 20;

Axes with_defaults(const Size3 &size, std::int64_t fallback) {
  Axes axes{fallback, fallback, fallback};
  std::copy_n(size.numbers.begin(), std::min(size.dimensions, 3U), axes.begin());
  return axes;
}

template <class... Parts>
[[noreturn]] void reject(ErrorCode code, const Facts &facts, const Parts &...parts) {
  fail(code, "kernel '", facts.kernel->name(), "' ", parts...);
}

std::uint64_t max_bound_bytes(const Facts &facts) {
  return std::min(facts.driver->info.limits.max_bound_bytes, vkkc::MaxBoundBytes);
}

std::uint32_t usual_subgroup_size(const Facts &facts) {
  return facts.kernel->description->SubgroupSize.value_or(facts.driver->info.limits.subgroup_size);
}

bool has_subgroup_matrices(const vkkc::Variant &variant) {
  auto is_of_subgroup = [](const auto &matrix) { return matrix.Invocations == 0; };
  return std::ranges::any_of(variant.Matrices, is_of_subgroup) ||
         std::ranges::any_of(variant.MatrixTypes, is_of_subgroup);
}

/// Matrices need full subgroups, which a size below the device's usual one may give.
std::uint32_t choose_subgroup_size(const Facts &facts, const VariantState &variant) {
  const DeviceInfo &device = facts.driver->info;
  std::uint32_t lanes = usual_subgroup_size(facts);
  if (!facts.kernel->description->SubgroupSize && has_subgroup_matrices(*variant.description) &&
      device.has("subgroupSizeControl"))
    while (lanes > device.limits.min_subgroup_size && facts.local_size[0] % lanes != 0)
      lanes /= 2;
  return lanes;
}

std::int64_t invocations_in(const Axes &size) { return size[0] * size[1] * size[2]; }

/// Left to itself, a device may run a smaller subgroup than it reports. But it may also allow
/// larger workgroups than when a size is required.
std::uint32_t required_subgroup_size(const Facts &facts, const VariantState &variant) {
  bool relies_on_size = facts.kernel->description->SubgroupSize || variant.reads_subgroup_size;
  if (!relies_on_size && !variant.uses_subgroups)
    return 0;
  std::int64_t limit = std::int64_t{facts.subgroup_size} * facts.driver->max_subgroups;
  if (invocations_in(facts.local_size) <= limit)
    return facts.subgroup_size;
  const DeviceInfo &device = facts.driver->info;
  if (relies_on_size && device.limits.min_subgroup_size != device.limits.max_subgroup_size)
    reject(ErrorCode::unsupported, facts, "needs subgroup size ", facts.subgroup_size,
           ", with which ", device.name, " allows ", limit, " invocations in a workgroup");
  return 0;
}

/// Throws if they are not, and the variant needs them to be.
bool has_full_subgroups(const Facts &facts, const VariantState &variant, std::uint32_t required) {
  if (!variant.uses_subgroups)
    return false;
  const DeviceInfo &device = facts.driver->info;
  // From SPIR-V 1.6 on, a size that is not required may be any that the device has.
  std::uint32_t widest = variant.description->For == vkkc::Target::Vulkan13
                             ? device.limits.max_subgroup_size
                             : device.limits.subgroup_size;
  if (required != 0 && required != widest && device.has("subgroupSizeControl"))
    widest = required;
  if (widest != 0 && facts.local_size[0] % widest == 0)
    return true;
  if (has_subgroup_matrices(*variant.description))
    reject(ErrorCode::unsupported, facts, "has matrices, so its workgroup's x size, ",
           facts.local_size[0], ", must be a multiple of the subgroup size, which is ", widest,
           " on ", device.name);
  return false;
}

bool fits_workgroup_matrices(const Facts &facts, const VariantState &variant) {
  if (variant.matrix_invocations == 0)
    return true;
  const DeviceLimits &limits = facts.driver->info.limits;
  double invocations = 1; // The sizes have not been checked yet.
  for (std::int64_t size : facts.local_size)
    invocations *= static_cast<double>(size);
  return invocations == variant.matrix_invocations &&
         facts.evaluate(variant.shared_bytes) <=
             std::int64_t{limits.max_shared_bytes} - limits.matrix_shared_bytes;
}

} // namespace

void LaunchPlan::check_range(const Launch &launch) {
  const vkkc::Kernel &description = *facts.kernel->description;
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  if (description.Is == vkkc::Kernel::Kind::Array) {
    if (launch.global || launch.local || launch.offset)
      reject(invalid, facts, "is an array kernel: its shapes decide the range and workgroup size");
  } else if (!launch.global) {
    reject(invalid, facts, "needs a global range");
  }
  facts.global_size = with_defaults(launch.global, 1);
  facts.global_offset = with_defaults(launch.offset, 0);
  std::int64_t limit = facts.kernel->is_physical ? std::int64_t{1} << 62 : max_index;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (facts.global_size[axis] < 0 || facts.global_offset[axis] < 0)
      reject(invalid, facts, "cannot have a negative range or offset");
    if (facts.global_size[axis] > limit - facts.global_offset[axis])
      reject(invalid, facts, "cannot have a range that, with its offset, passes ", limit,
             facts.kernel->is_physical ? "" : "; build it with --addressing=physical");
  }

  requested_local_size_.reset();
  if (launch.local)
    requested_local_size_ = with_defaults(launch.local, 1);
  if (const auto &fixed = description.FixedWorkgroupSize) {
    Axes own{(*fixed)[0], (*fixed)[1], (*fixed)[2]};
    if (requested_local_size_.value_or(own) != own)
      reject(invalid, facts, "has the fixed workgroup size ", join(own, ","), ", not ",
             join(requested_local_size_.value_or(own), ","));
    requested_local_size_ = own;
  }
  if (requested_local_size_ && std::ranges::min(*requested_local_size_) < 1)
    reject(invalid, facts, "needs a workgroup size of at least 1 on each axis");

  if (!description.Cooperates || description.Is == vkkc::Kernel::Kind::Array)
    return;
  if (!requested_local_size_)
    reject(invalid, facts, "cooperates, so it needs a workgroup size, from the launch or from ",
           "[[vkk::workgroup_size]]");
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (facts.global_size[axis] % (*requested_local_size_)[axis] != 0)
      reject(invalid, facts, "cooperates, so its range ", join(facts.global_size, ","),
             " must be a multiple of its workgroup size ", join(*requested_local_size_, ","));
}

void LaunchPlan::check_buffer_sizes() const {
  for (std::size_t i = 0; i < facts.arguments.size(); ++i) {
    const vkkc::Argument &parameter = facts.kernel->description->Arguments[i];
    if (!parameter.BoundAt)
      continue;
    auto check = [&](std::int64_t amount, std::uint64_t limit, const char *unit) {
      if (static_cast<std::uint64_t>(amount) > limit)
        fail(ErrorCode::unsupported, "argument '", parameter.Name, "' of kernel '",
             facts.kernel->name(), "' spans ", amount, unit, ", and the limit is ", limit,
             "; build the kernel with --addressing=physical");
    };
    const Array &array = *facts.arguments[i].array;
    ByteSpan range = facts.bound_range(i);
    std::int64_t bytes = range.end - facts.origin(range.begin);
    check(bytes, max_bound_bytes(facts), " bytes");
    // Vulkan's indices are signed, and count from the start of the range.
    if (parameter.Type.Size == 1 && parameter.Layout != vkkc::Argument::Order::Strided &&
        facts.driver->info.backend == Backend::vulkan)
      check(bytes, max_index + 1, " bytes");
    check(array.size(), max_index, " elements");
    for (std::int64_t extent : array.shape())
      check(extent, max_index, " elements along an axis");
  }
}

void LaunchPlan::check_workgroup(const VariantState &variant) const {
  const DeviceInfo &device = facts.driver->info;
  const DeviceLimits &limits = device.limits;
  std::int64_t invocations = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::int64_t size = facts.local_size[axis];
    if (size < 1 || size > limits.max_workgroup_size[axis] ||
        size > limits.max_invocations / invocations)
      reject(ErrorCode::unsupported, facts, "has the workgroup size ", join(facts.local_size, ","),
             ", but ", device.name, " allows ", limits.max_invocations, " invocations, within ",
             join(limits.max_workgroup_size, ","));
    invocations *= size;
  }
  if (std::int64_t bytes = facts.evaluate(variant.shared_bytes); bytes > limits.max_shared_bytes)
    reject(ErrorCode::unsupported, facts, "needs ", bytes, " bytes of shared memory, but ",
           device.name, " allows ", limits.max_shared_bytes);
}

void LaunchPlan::enter(const VariantState &variant) {
  facts.merges_aliases = variant.merges_aliases;
  if (requested_local_size_)
    facts.local_size = *requested_local_size_;
  else
    for (std::size_t axis = 0; axis < 3; ++axis)
      facts.local_size[axis] = facts.evaluate(variant.workgroup_size[axis]);
  facts.subgroup_size = choose_subgroup_size(facts, variant);
}

PreparedVariant &LaunchPlan::choose_variant(std::size_t step) {
  for (PreparedVariant &variant : prepared->variants(step)) {
    if (variant.fails_to_build)
      continue;
    enter(*variant.state);
    if ((!variant.state->when || facts.evaluate(*variant.state->when) != 0) &&
        fits_workgroup_matrices(facts, *variant.state))
      return variant;
  }
  reject(ErrorCode::unsupported, facts, "has no variant for these arguments on ",
         facts.driver->info.name);
}

const Pipeline &LaunchPlan::specialize(PreparedVariant &variant) {
  pipeline_key_.clear();
  for (std::size_t i = 0; i < facts.arguments.size(); ++i) {
    const Parameter &parameter = facts.kernel->parameters[i];
    if (parameter.kind != ParameterKind::spec)
      continue;
    std::size_t start = pipeline_key_.size();
    pipeline_key_.resize(start + (parameter.type.size + 3) / 4);
    std::memcpy(&pipeline_key_[start], facts.arguments[i].scalar.data(), parameter.type.size);
  }
  for (const Formula &constant : variant.state->spec_constants)
    pipeline_key_.push_back(static_cast<std::uint32_t>(facts.evaluate(constant)));
  std::uint32_t lanes = required_subgroup_size(facts, *variant.state);
  pipeline_key_.push_back(lanes);
  pipeline_key_.push_back(has_full_subgroups(facts, *variant.state, lanes) ? 1 : 0);
  return prepared->pipeline(variant, pipeline_key_);
}

bool LaunchPlan::plan_step(std::size_t index) {
  PreparedVariant &variant = choose_variant(index);
  check_buffer_sizes();
  check_workgroup(*variant.state);
  PlannedStep step{&facts.kernel->steps[index], &variant, nullptr, facts.local_size, {}, 1};
  double size = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    step.groups[axis] = facts.evaluate(variant.state->groups[axis]);
    size *= static_cast<double>(step.groups[axis]) * static_cast<double>(step.local_size[axis]);
  }
  if (std::ranges::min(step.groups) <= 0)
    return true;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    auto groups = static_cast<std::uint64_t>(step.groups[axis]);
    std::uint64_t parts = (groups - 1) / facts.driver->info.limits.max_groups[axis] + 1;
    if (parts > max_dispatches / step.dispatches)
      reject(ErrorCode::unsupported, facts,
             "has too many workgroups for one launch: ", join(step.groups, ","));
    step.dispatches *= parts;
  }
  try {
    step.pipeline = &specialize(variant);
  } catch (const Error &error) {
    // An OpenCL driver's compiler may reject what its device lists.
    if (error.code() != ErrorCode::driver_failure ||
        facts.driver->info.backend != Backend::opencl ||
        &variant == &prepared->variants(index).back())
      throw;
    variant.fails_to_build = true;
    return false;
  }
  if (std::int64_t limit = step.pipeline->max_invocations();
      invocations_in(step.local_size) > limit && limit < facts.max_invocations) {
    facts.max_invocations = limit;
    return false;
  }
  step.pipeline->check_workgroup(step.local_size);
  invocations += static_cast<std::uint64_t>(std::min(size, 0x1p40));
  steps.push_back(step);
  return true;
}

bool LaunchPlan::plan_steps() {
  const KernelState &state = *facts.kernel;
  steps.clear();
  facts.subgroup_size = usual_subgroup_size(facts);
  invocations = scratch_bytes = 0;

  auto evaluate_outside_variant = [&](const Formula &formula) {
    facts.merges_aliases = false;
    facts.subgroup_size = usual_subgroup_size(facts);
    facts.local_size = requested_local_size_.value_or(Axes{1, 1, 1});
    return facts.evaluate(formula);
  };
  for (std::size_t i = 0; i < state.preconditions.size(); ++i)
    if (evaluate_outside_variant(state.preconditions[i]) == 0)
      refuse("kernel '", state.name(), "': ", state.description->Preconditions[i].Message);
  if (state.scratch_bytes) {
    std::int64_t bytes = std::max<std::int64_t>(evaluate_outside_variant(*state.scratch_bytes), 4);
    scratch_bytes = align_up(static_cast<std::uint64_t>(bytes), 4);
    if (scratch_bytes > max_bound_bytes(facts))
      reject(ErrorCode::unsupported, facts, "needs ", bytes, " bytes of scratch memory, and the ",
             "limit is ", max_bound_bytes(facts));
  }
  if (std::ranges::min(facts.global_size) == 0)
    return true;
  for (std::size_t i = 0; i < state.steps.size(); ++i) {
    const std::optional<Formula> &when = state.steps[i].when;
    if ((!when || evaluate_outside_variant(*when) != 0) && !plan_step(i))
      return false;
  }
  return true;
}

void LaunchPlan::make(DeviceState &device, const std::shared_ptr<const KernelState> &state,
                      const Launch &launch, std::span<const Argument> arguments) {
  kernel = &state;
  facts.kernel = state.get();
  facts.driver = device.driver.get();
  facts.print_bytes = device.print_bytes;
  bind_arguments(*state, device, arguments, facts.arguments);
  check_range(launch);
  prepared = &device.prepare(state);
  facts.max_invocations = facts.driver->info.limits.max_invocations;
  while (!plan_steps()) {
  }
}

} // namespace vkk::runtime
