#include "Launch/PreparedKernel.h"

#include "Bundle/ModuleInterface.h"
#include "Bundle/Support.h"
#include "Launch/Geometry.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"
#include "vkkc/Manifest/PipelineHints.h"

#include <algorithm>
#include <cstring>

namespace vkk::runtime {
namespace {

constexpr std::uint64_t min_page_bytes = 16 << 10;

} // namespace

PreparedKernel::PreparedKernel(DeviceState &device,
                               const std::shared_ptr<const KernelState> &kernel)
    : device_(device), owner_(kernel), kernel_(*kernel),
      bindings_(bindings_of(kernel_, device.info().backend)), resources_(resources_of(kernel_)) {
  bool device_reads_page = false;
  for (const StepState &step : kernel_.steps) {
    std::vector<PreparedVariant> &variants = steps_.emplace_back();
    for (const VariantState &variant : step.variants) {
      if (!can_run(device.info(), kernel_, variant))
        continue;
      auto [constants, is_new] = constants_.try_emplace(variant.constants.data(), constants_bytes_,
                                                        variant.constants.size());
      if (is_new)
        constants_bytes_ += align_up<std::uint64_t>(variant.constants.size(), 256);
      bool asks_for_base =
          kernel_.description->Is != vkkc::Kernel::Kind::Array &&
          has_spec_id(variant.module, static_cast<std::uint32_t>(vkkc::PipelineHint::HasBase));
      variants.push_back(
          {&variant, static_cast<std::int64_t>(constants->second.first), asks_for_base, {}});
      device_reads_page |= !variant.constants.empty() || variant.description->SpillBytes != 0;
    }
    if (variants.empty())
      fail(ErrorCode::unsupported, "kernel '", kernel_.name(), "' is unsupported on ",
           device.info().name, ": it needs ", missing_for(device.info(), kernel_, step));
  }
  if (device_reads_page && kernel_.description->Prints.empty())
    page_heap_ = Heap::service;
}

const Pipeline &PreparedKernel::pipeline(PreparedVariant &variant,
                                         const std::vector<std::uint32_t> &key,
                                         bool has_device_range) {
  const VariantState &state = *variant.state;
  if (has_device_range && !variant.device_range)
    variant.device_range = std::make_unique<DeviceRange>(device_.info(), kernel_, state);
  DeviceRange *range = has_device_range ? variant.device_range.get() : nullptr;
  PipelineSlot &slot = (range != nullptr ? range->pipelines : variant.pipelines)[key];
  if (const Pipeline *made = slot.get())
    return *made;

  PipelineSource source{range != nullptr ? range->kernel.description : *state.description,
                        range != nullptr ? range->kernel.bytes() : state.module, bindings_,
                        state.spec_ids, std::span(key).first(state.spec_ids.size())};
  source.resources = range != nullptr ? range->resources : resources_;
  source.subgroup_size = key[state.spec_ids.size()];
  source.full_subgroups = key[state.spec_ids.size() + 1] != 0;
  source.varying_subgroups = key[state.spec_ids.size() + 2] != 0;
  source.starts_at_zero = key.back() != 0;
  source.push_bytes = kernel_.push_bytes;
  return slot.compile(device_, kernel_.name(), source);
}

const Pipeline &PreparedKernel::range_pipeline(PreparedVariant &variant) {
  DeviceRange &range = *variant.device_range;
  if (const Pipeline *made = range.prologue_slot.get())
    return *made;
  std::array bindings{vkkc::Binding{0, 0}, vkkc::Binding{0, 1}};
  return range.prologue_slot.compile(
      device_, "range of " + kernel_.name(),
      {range.prologue.description, range.prologue.bytes(), bindings, {}, {}});
}

ServicePage PreparedKernel::take_page(std::uint64_t free_bytes) {
  while (!idle_pages_.empty()) {
    std::shared_ptr<Buffer> buffer = std::move(idle_pages_.back());
    idle_pages_.pop_back();
    if (buffer->bytes >= constants_bytes_ + free_bytes)
      return {std::move(buffer), constants_bytes_};
  }
  ServicePage page{
      device_.pool.acquire(page_heap_, constants_bytes_ + std::max(free_bytes, min_page_bytes)),
      constants_bytes_};
  for (const auto &[bytes, place] : constants_)
    if (place.second != 0)
      std::memcpy(page.buffer->mapped + place.first, bytes, place.second);
  return page;
}

} // namespace vkk::runtime
