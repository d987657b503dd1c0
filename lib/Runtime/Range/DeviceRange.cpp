#include "Range/DeviceRange.h"

#include "Api/Access.h"
#include "Bundle/Support.h"
#include "Module/PushedFromBuffer.h"
#include "Range/RangeModule.h"
#include "Range/RangeRecord.h"

#include <algorithm>
#include <utility>

namespace vkk::runtime {
namespace {

template <class... Parts>
[[noreturn]] void refuse_range(const KernelState &kernel, const Parts &...parts) {
  fail(ErrorCode::unsupported, "kernel '", kernel.name(),
       "' cannot take its range from an array: ", parts...);
}

/// The plan may make choices by the range, since the grid then follows the same ones.
void check_plan(const KernelState &kernel, const VariantState &variant) {
  std::vector<bool> varies = depends_on_range(kernel.formulas, Choices::follow_range);
  std::vector<bool> varies_beyond_choices = depends_on_range(kernel.formulas, Choices::stay);
  std::vector<Formula> conditions{variant.shared_bytes};
  for (const CheckState &precondition : kernel.preconditions)
    conditions.push_back(precondition.holds);
  for (const std::optional<Formula> &when : {variant.when, kernel.body.front().when})
    if (when)
      conditions.push_back(*when);
  auto is_in = [](const std::vector<bool> &set) {
    return [&set](Formula each) { return set[each]; };
  };
  if (kernel.body.size() != 1 || !kernel.loops.empty() ||
      (kernel.scratch_bytes && varies[*kernel.scratch_bytes]) ||
      std::ranges::any_of(conditions, is_in(varies)) ||
      std::ranges::any_of(variant.workgroup_size, is_in(varies_beyond_choices)) ||
      std::ranges::any_of(variant.spec_constants, is_in(varies_beyond_choices)))
    refuse_range(kernel, "the host needs it to plan the launch");
}

/// In the kernel's last set, so that its descriptors can still be pushed.
vkkc::Binding free_binding(const KernelState &kernel) {
  std::vector<vkkc::Binding> taken = bindings_of(kernel, Backend::vulkan);
  for (const ResourceBinding &resource : resources_of(kernel))
    taken.push_back(resource.at);
  vkkc::Binding free{taken.empty() ? 0 : std::ranges::max(taken).Set, 0};
  while (std::ranges::count(taken, free) != 0)
    ++free.Index;
  return free;
}

OwnModule described(std::vector<std::uint32_t> words, vkkc::Variant description) {
  OwnModule made{std::move(words), std::move(description)};
  made.description.Module.Hash = vkkc::hashBytes(made.bytes());
  return made;
}

} // namespace

DeviceRange::DeviceRange(const DeviceInfo &device, const KernelState &state,
                         const VariantState &variant)
    : resources(resources_of(state)), is_wide_(device.has("shaderInt64")) {
  check_plan(state, variant);
  auto uniform = vkkc::Argument::Kind::UniformBuffer;
  if (std::ranges::count(resources, uniform, &ResourceBinding::kind) >=
      device.limits.max_uniform_buffers)
    refuse_range(state, "that takes one more uniform buffer than ", device.name, " has left");
  resources.push_back({free_binding(state), uniform});

  std::optional<RangeModule> made = range_module(state.formulas, variant, is_wide_);
  if (!made)
    refuse_range(state, "its arithmetic on the range needs shaderInt64");
  operands_ = std::move(made->operands);
  vkkc::Variant description;
  description.Module.File = "built in";
  description.EntryPoint = range_entry_point;
  prologue = described(std::move(made->words), description);
  kernel = described(with_pushed_from_buffer(variant.module, made->pushed_words,
                                             resources.back().at, offsetof(RangeRecord, pushed)),
                     *variant.description);
}

void DeviceRange::evaluate_operands(Facts &facts, std::vector<std::int64_t> &values) const {
  values.clear();
  for (Formula operand : operands_) {
    std::int64_t value = values.emplace_back(facts.evaluate(operand));
    if (!is_wide_ && (value < 0 || !std::in_range<std::int32_t>(value)))
      refuse_range(*facts.kernel, "its arithmetic on the range needs shaderInt64");
  }
}

void check_range_source(const KernelState &kernel, const DeviceState &device,
                        const Launch &launch) {
  const Array &source = launch.global_from.value();
  auto refuse_source = [&](const auto &...parts) {
    refuse("the range of kernel '", kernel.name(), "' ", parts...);
  };
  if (launch.global)
    refuse_source("is given both as numbers and as an array");
  if (Access::device(source.queue()).get() != &device)
    refuse_source("is on another device than the launch");
  ElementKind kind = source.type().kind;
  if ((kind != ElementKind::int32 && kind != ElementKind::uint32) || source.rank() > 1 ||
      source.size() < 1 || source.size() > 3)
    refuse_source("takes an array of one to three int32 or uint32, not one of ",
                  source.type().name(), " and of shape ", shape_name(source.shape()));
  const Geometry &geometry = source.geometry();
  if (geometry.byte_offset % 4 != 0 || (source.size() > 1 && geometry.byte_strides[0] % 4 != 0))
    refuse_source("needs elements aligned to 4 bytes");
}

Launch with_range_read(const KernelState &kernel, const Queue &queue, Launch launch) {
  check_range_source(kernel, *Access::device(queue), launch);
  Array source = std::exchange(launch.global_from, std::nullopt).value().on(queue);
  std::vector<std::int32_t> numbers(static_cast<std::size_t>(source.size()));
  source.download_bytes(std::as_writable_bytes(std::span(numbers)));
  for (std::int32_t number : numbers)
    launch.global.numbers[launch.global.dimensions++] = number;
  return launch;
}

} // namespace vkk::runtime
