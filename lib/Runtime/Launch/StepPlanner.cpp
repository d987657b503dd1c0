#include "Launch/StepPlanner.h"

#include "Bundle/Support.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace vkk::runtime {
namespace {

constexpr std::int64_t max_element_index = std::numeric_limits<std::int32_t>::max();
constexpr std::uint64_t max_dispatches = 1 << 20;
constexpr std::uint64_t usual_bytes_for_private_arrays = 1 << 29;

bool has_subgroup_matrices(const vkkc::Variant &variant) {
  auto is_of_subgroup = [](const auto &matrix) { return matrix.Invocations == 0; };
  return std::ranges::any_of(variant.Matrices, is_of_subgroup) ||
         std::ranges::any_of(variant.MatrixTypes, is_of_subgroup);
}

/// Matrices need full subgroups, which a size below the device's usual one may give.
std::uint32_t choose_subgroup_size(const Facts &facts, const VariantState &variant,
                                   std::int64_t width) {
  const DeviceInfo &device = facts.driver->info;
  if (std::optional<std::uint32_t> least = variant.description->SubgroupSize)
    return std::max(*least, device.limits.min_subgroup_size);
  std::uint32_t lanes = facts.usual_subgroup_size();
  if (!facts.kernel->description->SubgroupSize && has_subgroup_matrices(*variant.description) &&
      device.has("subgroupSizeControl"))
    while (lanes > device.limits.min_subgroup_size && width % lanes != 0)
      lanes /= 2;
  return lanes;
}

std::int64_t invocations_in(const Axes &size) { return size[0] * size[1] * size[2]; }

/// A variant with a subgroup size runs its workgroup as one row of full subgroups.
Axes size_on_device(const Facts &facts, const VariantState &variant) {
  const VariantFacts &chosen = facts.variant();
  if (!variant.description->SubgroupSize)
    return chosen.local_size;
  return {align_up<std::int64_t>(invocations_in(chosen.local_size), chosen.subgroup_size), 1, 1};
}

bool fits_in_a_row(const Facts &facts, const VariantState &variant) {
  if (!variant.description->SubgroupSize)
    return true;
  const DeviceLimits &limits = facts.driver->info.limits;
  std::int64_t limit = std::min<std::int64_t>(limits.max_workgroup_size[0], limits.max_invocations);
  if (limits.min_subgroup_size != limits.max_subgroup_size)
    limit =
        std::min(limit, std::int64_t{facts.variant().subgroup_size} * facts.driver->max_subgroups);
  // The sizes have not been checked yet.
  auto is_within = [&](std::int64_t size) { return size >= 1 && size <= limit; };
  return std::ranges::all_of(facts.variant().local_size, is_within) &&
         size_on_device(facts, variant)[0] <= limit;
}

/// Only a driver knows with which size its registers suffice. An array kernel cannot tell the size,
/// but any other may have been written for the one that the device reports.
bool leaves_subgroup_size_free(const Facts &facts, const VariantState &variant) {
  const DeviceInfo &device = facts.driver->info;
  return device.limits.min_subgroup_size != device.limits.max_subgroup_size &&
         variant.uses_subgroups && !variant.reads_subgroup_size &&
         facts.kernel->description->Is == vkkc::Kernel::Kind::Array &&
         !facts.kernel->description->SubgroupSize && !has_subgroup_matrices(*variant.description) &&
         variant.matrix_invocations == 0 && device.has("subgroupSizeControl") &&
         size_on_device(facts, variant)[0] % device.limits.max_subgroup_size == 0;
}

/// Left to itself, a device may run a smaller subgroup than it reports. But it may also allow
/// larger workgroups than when a size is required.
std::uint32_t required_subgroup_size(const Facts &facts, const VariantState &variant) {
  bool relies_on_size = facts.kernel->description->SubgroupSize || variant.reads_subgroup_size;
  if (!relies_on_size && !variant.uses_subgroups)
    return 0;
  std::int64_t limit = std::int64_t{facts.variant().subgroup_size} * facts.driver->max_subgroups;
  if (invocations_in(size_on_device(facts, variant)) <= limit)
    return facts.variant().subgroup_size;
  const DeviceInfo &device = facts.driver->info;
  if (relies_on_size && device.limits.min_subgroup_size != device.limits.max_subgroup_size)
    facts.reject(ErrorCode::unsupported, "needs subgroup size ", facts.variant().subgroup_size,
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
  if (widest != 0 && size_on_device(facts, variant)[0] % widest == 0)
    return true;
  if (has_subgroup_matrices(*variant.description))
    facts.reject(ErrorCode::unsupported, "has matrices, so its workgroup's x size, ",
                 facts.variant().local_size[0],
                 ", must be a multiple of the subgroup size, which is ", widest, " on ",
                 device.name);
  return false;
}

bool fits_workgroup_matrices(Facts &facts, const VariantState &variant) {
  if (variant.matrix_invocations == 0)
    return true;
  const DeviceLimits &limits = facts.driver->info.limits;
  double invocations = 1; // The sizes have not been checked yet.
  for (std::int64_t size : facts.variant().local_size)
    invocations *= static_cast<double>(size);
  return invocations == variant.matrix_invocations &&
         facts.evaluate(variant.shared_bytes) <=
             std::int64_t{limits.max_shared_bytes} - limits.matrix_shared_bytes;
}

} // namespace

void StepPlanner::start(PreparedKernel &prepared) {
  prepared_ = &prepared;
  earlier_.assign(facts_.kernel->loops.empty() ? 0 : facts_.kernel->steps.size(), {});
  has_checked_sizes_ = {};
}

void StepPlanner::check_buffer_sizes() {
  bool &has_checked = has_checked_sizes_[facts_.variant().merges_aliases ? 1 : 0];
  if (has_checked)
    return;
  for (std::size_t i = 0; i < facts_.arguments.size(); ++i) {
    const vkkc::Argument &parameter = facts_.kernel->description->Arguments[i];
    bool is_image_in_buffer =
        vkkc::isImage(parameter) && facts_.driver->info.backend == Backend::opencl;
    if (!parameter.BoundAt || (vkkc::isResource(parameter) && !is_image_in_buffer))
      continue;
    auto check = [&](std::int64_t amount, std::uint64_t limit, const char *unit) {
      if (static_cast<std::uint64_t>(amount) > limit)
        fail(ErrorCode::unsupported, "argument '", parameter.Name, "' of kernel '",
             facts_.kernel->name(), "' spans ", amount, unit, ", and the limit is ", limit,
             "; build the kernel with --addressing=physical");
    };
    ByteSpan range = facts_.bound_range(i);
    std::int64_t bytes = range.end - facts_.origin(range.begin);
    check(bytes, facts_.max_bound_bytes(), " bytes");
    if (is_image_in_buffer)
      continue;
    const Array &array = *facts_.arguments[i].array;
    // Vulkan's indices are signed, and count from the start of the range.
    if (parameter.Type.Size == 1 && parameter.Layout != vkkc::Argument::Order::Strided &&
        facts_.driver->info.backend == Backend::vulkan)
      check(bytes, max_element_index + 1, " bytes");
    check(array.size(), max_element_index, " elements");
    for (std::int64_t extent : array.shape())
      check(extent, max_element_index, " elements along an axis");
  }
  has_checked = true;
}

void StepPlanner::check_workgroup(const VariantState &variant) {
  const DeviceInfo &device = facts_.driver->info;
  const DeviceLimits &limits = device.limits;
  std::int64_t invocations = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::int64_t size = facts_.variant().local_size[axis];
    if (size < 1 || size > limits.max_workgroup_size[axis] ||
        size > limits.max_invocations / invocations)
      facts_.reject(ErrorCode::unsupported, "has the workgroup size ",
                    join(facts_.variant().local_size, ","), ", but ", device.name, " allows ",
                    limits.max_invocations, " invocations, within ",
                    join(limits.max_workgroup_size, ","));
    invocations *= size;
  }
  if (std::int64_t bytes = facts_.evaluate(variant.shared_bytes); bytes > limits.max_shared_bytes)
    facts_.reject(ErrorCode::unsupported, "needs ", bytes, " bytes of shared memory, but ",
                  device.name, " allows ", limits.max_shared_bytes);
}

void StepPlanner::enter(const VariantState &variant) {
  VariantFacts entered{variant.merges_aliases, facts_.variant().local_size,
                       facts_.usual_subgroup_size()};
  if (facts_.requested_local_size) {
    entered.local_size = *facts_.requested_local_size;
  } else {
    facts_.set_variant(entered);
    for (std::size_t axis = 0; axis < 3; ++axis)
      entered.local_size[axis] = facts_.evaluate(variant.workgroup_size[axis]);
  }
  entered.subgroup_size = choose_subgroup_size(facts_, variant, entered.local_size[0]);
  facts_.set_variant(entered);
}

PreparedVariant &StepPlanner::choose_variant(std::size_t index) {
  auto suits = [&](const PreparedVariant &variant) {
    if (variant.fails_to_build)
      return false;
    enter(*variant.state);
    return fits_in_a_row(facts_, *variant.state) &&
           (!variant.state->when || facts_.evaluate(*variant.state->when) != 0) &&
           fits_workgroup_matrices(facts_, *variant.state);
  };
  // Only the host can size that variant's scratch memory.
  if (facts_.driver->has_little_private_memory && !facts_.has_device_range)
    for (PreparedVariant &variant : prepared_->variants(index))
      if (variant.state->description->InvocationScratchBytes != 0 && suits(variant))
        return variant;
  for (PreparedVariant &variant : prepared_->variants(index))
    if (suits(variant))
      return variant;
  if (const VariantState &last = *prepared_->variants(index).back().state;
      last.description->SubgroupSize) {
    check_workgroup(last);
    facts_.reject(ErrorCode::unsupported, "needs a workgroup of whole subgroups, which have ",
                  facts_.variant().subgroup_size, " lanes on ", facts_.driver->info.name, ", ",
                  unemulated_warps);
  }
  facts_.reject(ErrorCode::unsupported, "has no variant for these arguments on ",
                facts_.driver->info.name);
}

const Pipeline &StepPlanner::specialize(PreparedVariant &variant, const PlannedStep &step) {
  pipeline_key_.clear();
  for (std::size_t i = 0; i < facts_.arguments.size(); ++i) {
    const Parameter &parameter = facts_.kernel->parameters[i];
    if (parameter.kind != ParameterKind::spec)
      continue;
    std::size_t start = pipeline_key_.size();
    pipeline_key_.resize(start + (parameter.type.size + 3) / 4);
    std::memcpy(&pipeline_key_[start], facts_.arguments[i].scalar.data(), parameter.type.size);
  }
  for (Formula constant : variant.state->spec_constants)
    pipeline_key_.push_back(static_cast<std::uint32_t>(facts_.evaluate(constant)));
  bool is_free = leaves_subgroup_size_free(facts_, *variant.state);
  std::uint32_t lanes = is_free ? 0 : required_subgroup_size(facts_, *variant.state);
  pipeline_key_.push_back(lanes);
  pipeline_key_.push_back(has_full_subgroups(facts_, *variant.state, lanes) ? 1 : 0);
  pipeline_key_.push_back(is_free ? 1 : 0);
  // A range from the device is never split.
  bool starts_at_zero = step.dispatches == 1 && facts_.global_offset == Axes{};
  pipeline_key_.push_back(variant.asks_for_base && starts_at_zero ? 1 : 0);
  return prepared_->pipeline(variant, pipeline_key_, facts_.has_device_range);
}

void StepPlanner::fit_private_arrays(PlannedStep &step, std::uint64_t bytes_of_each) const {
  auto bytes_for = [&](std::int64_t groups) {
    auto invocations = static_cast<std::uint64_t>(groups * invocations_in(step.facts.local_size));
    return align_up<std::uint64_t>(invocations, vkkc::InterleavedInvocations) * bytes_of_each;
  };
  if (bytes_for(1) > facts_.max_bound_bytes())
    facts_.reject(ErrorCode::unsupported, "needs ", bytes_for(1),
                  " bytes for the local arrays of a ", "workgroup, and the limit is ",
                  facts_.max_bound_bytes(), "; use smaller workgroups");
  std::uint64_t room = std::min(usual_bytes_for_private_arrays, facts_.max_bound_bytes());
  std::int64_t most = std::max<std::int64_t>(static_cast<std::int64_t>(room / bytes_for(1)), 1);
  std::int64_t groups = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::int64_t &limit = step.groups_in_dispatch[axis];
    limit = std::min({limit, step.groups[axis], most / groups});
    groups *= limit;
  }
  step.scratch_bytes = bytes_for(groups);
}

void StepPlanner::plan_grid(PlannedStep &step) {
  double size = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    step.groups[axis] = facts_.evaluate(step.variant->state->groups[axis]);
    size *=
        static_cast<double>(step.groups[axis]) * static_cast<double>(step.facts.local_size[axis]);
  }
  if (std::ranges::min(step.groups) <= 0)
    return;
  step.invocations = static_cast<std::uint64_t>(std::min(size, 0x1p40));
  std::ranges::copy(facts_.driver->info.limits.max_groups, step.groups_in_dispatch.begin());
  if (std::uint64_t bytes = step.variant->state->description->InvocationScratchBytes)
    fit_private_arrays(step, bytes);
  step.dispatches = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    auto groups = static_cast<std::uint64_t>(step.groups[axis]);
    auto limit = static_cast<std::uint64_t>(step.groups_in_dispatch[axis]);
    if (groups <= limit)
      continue;
    std::uint64_t parts = (groups - 1) / limit + 1;
    if (parts > max_dispatches / step.dispatches)
      facts_.reject(ErrorCode::unsupported,
                    "has too many workgroups for one launch: ", join(step.groups, ","));
    step.dispatches *= parts;
  }
}

bool StepPlanner::plan_afresh(std::size_t index, PlannedStep &step) {
  PreparedVariant &variant = choose_variant(index);
  check_buffer_sizes();
  check_workgroup(*variant.state);
  step = {&facts_.kernel->steps[index], &variant, nullptr, facts_.variant()};
  plan_grid(step);
  if (step.dispatches == 0)
    return true;
  try {
    step.pipeline = &specialize(variant, step);
  } catch (const Error &error) {
    // An OpenCL driver's compiler may reject what its device lists.
    if (error.code() != ErrorCode::driver_failure ||
        facts_.driver->info.backend != Backend::opencl ||
        &variant == &prepared_->variants(index).back())
      throw;
    variant.fails_to_build = true;
    return plan_afresh(index, step);
  }
  if (std::int64_t limit = step.pipeline->max_invocations();
      invocations_in(step.facts.local_size) > limit && limit < facts_.max_invocations) {
    facts_.max_invocations = limit;
    return false;
  }
  step.pipeline->check_workgroup(step.facts.local_size);
  if (facts_.has_device_range)
    step.range_pipeline = &prepared_->range_pipeline(variant);
  return true;
}

bool StepPlanner::plan(std::size_t index, PlannedStep &step) {
  if (earlier_.empty())
    return plan_afresh(index, step);
  if (const StepState *known = earlier_[index].step; known != nullptr && known->is_invariant) {
    step = earlier_[index];
    facts_.set_variant(step.facts);
    return true;
  }
  if (!plan_afresh(index, step))
    return false;
  earlier_[index] = step;
  return true;
}

} // namespace vkk::runtime
