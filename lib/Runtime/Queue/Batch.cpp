#include "Queue/Batch.h"

#include "Queue/DeviceState.h"
#include "Queue/Reports.h"
#include "Range/RangeRecord.h"

#include <cstring>

namespace vkk::runtime {
namespace {

BufferRange hull(Buffer &buffer, std::span<const CopyRegion> regions,
                 std::uint64_t CopyRegion::*side) {
  std::uint64_t begin = buffer.bytes;
  std::uint64_t end = 0;
  for (const CopyRegion &region : regions) {
    begin = std::min(begin, region.*side);
    end = std::max(end, region.*side + region.bytes);
  }
  return {&buffer, begin, end - begin, side == &CopyRegion::destination};
}

BufferRange range_of(const Facts &facts, std::size_t position) {
  ByteSpan range = facts.bound_range(position);
  return {facts.arguments[position].buffer, static_cast<std::uint64_t>(range.begin),
          static_cast<std::uint64_t>(range.end - range.begin)};
}

/// Where Vulkan's sampler cannot count texels, the kernel sees to that itself.
Sampler sampler_to_bind(const Facts &facts, std::size_t position) {
  Sampler sampler =
      Sampler::from_code(static_cast<unsigned>(facts.arguments[position].scalar.integer));
  const std::string &texture = facts.kernel->description->Arguments[position].Texture;
  if (sampler.normalized)
    return sampler;
  const Parameter *read =
      texture.empty() ? nullptr : &facts.kernel->parameters[facts.kernel->position_of(texture)];
  sampler.normalized = read == nullptr || read->rank == 3 || read->layered;
  return sampler;
}

Resource resource_for(const Facts &facts, std::size_t position) {
  const BoundArgument &argument = facts.arguments[position];
  if (argument.buffer == nullptr)
    return {.sampler = sampler_to_bind(facts, position).code()};
  if (argument.image == nullptr)
    return {.range = range_of(facts, position), .needs_barrier = argument.array != nullptr};
  return {range_of(facts, position), argument.part,
          facts.kernel->description->Arguments[position].Layers};
}

std::uint64_t spill_bytes(const PlannedStep &step) {
  return align_up<std::uint64_t>(step.variant->state->description->SpillBytes, 16);
}

} // namespace

void Sequence::reserve_scratch(DeviceState &device, const LaunchPlan &plan) {
  if (plan.scratch_bytes > (scratch ? scratch->bytes : 0)) {
    scratch.reset();
    scratch = device.allocate(Heap::device, plan.scratch_bytes);
  }
}

void Batch::barrier() {
  commands_->barrier();
  ++device_.statistics.barriers;
}

void Batch::merge_uses() {
  std::ranges::sort(uses_, {},
                    [](const Use &use) { return std::pair(use.buffer.get(), !use.written); });
  uses_.erase(std::ranges::unique(uses_, {}, &Use::buffer).begin(), uses_.end());
}

void Batch::order(std::span<const BufferRange> ranges) {
  if (sequence_.hazards.admit(ranges))
    barrier();
}

void Batch::copy(const std::shared_ptr<Buffer> &source, const std::shared_ptr<Buffer> &destination,
                 std::span<const CopyRegion> regions) {
  uses_.push_back({source, false});
  uses_.push_back({destination, true});
  std::array ranges{hull(*source, regions, &CopyRegion::source),
                    hull(*destination, regions, &CopyRegion::destination)};
  order(ranges);
  commands_->copy(ranges[0], ranges[1], regions);
}

void Batch::copy(const std::shared_ptr<Buffer> &source, const std::shared_ptr<Buffer> &destination,
                 const Dispatch &work) {
  uses_.push_back({source, false});
  uses_.push_back({destination, true});
  order(work.buffers);
  commands_->dispatch(work);
}

void Batch::fill(const std::shared_ptr<Buffer> &buffer, std::uint64_t offset, std::uint64_t bytes,
                 std::uint32_t word) {
  uses_.push_back({buffer, true});
  std::array ranges{BufferRange{buffer.get(), offset, bytes, true}};
  order(ranges);
  commands_->fill(ranges[0], word);
}

void Batch::copy_texels(const std::shared_ptr<Buffer> &image, const std::shared_ptr<Buffer> &buffer,
                        const TexelCopy &copy) {
  uses_.push_back({image, copy.image.written});
  uses_.push_back({buffer, copy.buffer.written});
  order(std::array{copy.image, copy.buffer});
  commands_->copy_texels(copy);
}

void Batch::start_image(const std::shared_ptr<Buffer> &image) {
  uses_.push_back({image, true});
  commands_->start_image(*image);
}

void Batch::start_timing(const std::shared_ptr<Timing> &timing) {
  // Earlier work must not run into the measurement.
  barrier();
  sequence_.hazards.clear();
  commands_->timestamp(static_cast<unsigned>(stamps_.size()));
  stamps_.push_back({timing, true});
}

void Batch::end_timing(const std::shared_ptr<Timing> &timing) {
  commands_->timestamp(static_cast<unsigned>(stamps_.size()));
  stamps_.push_back({timing, false});
}

void Batch::clear(const Service &service) {
  std::uint64_t end = std::min(service.print + print_header_bytes, service.spill);
  std::memset(service.range.buffer->mapped + service.fault, 0, end - service.fault);
}

void Batch::clear_reports() {
  for (const Service &service : reporting_)
    clear(service);
}

Batch::Service Batch::claim_service(const LaunchPlan &plan, std::span<const PlannedStep> steps) {
  const vkkc::Kernel &kernel = *plan.facts.kernel->description;
  std::uint64_t fault_bytes = kernel.Faults.empty() ? 0 : fault_region_bytes;
  std::uint64_t print_bytes = kernel.Prints.empty() ? 0 : plan.facts.print_bytes;
  std::uint64_t record_bytes = plan.range_source != nullptr ? RangeRecord::bytes(plan) : 0;
  std::uint64_t bytes = record_bytes + fault_bytes + print_bytes;
  for (const PlannedStep &step : steps)
    bytes += step.dispatches * spill_bytes(step);
  bytes = align_up<std::uint64_t>(std::max<std::uint64_t>(bytes, 1), 256);

  auto found = std::ranges::find_if(pages_, [&](const auto &entry) {
    return entry.first == plan.prepared && entry.second.used + bytes <= entry.second.buffer->bytes;
  });
  if (found == pages_.end())
    found = pages_.emplace(pages_.end(), plan.prepared, plan.prepared->take_page(bytes));
  ServicePage &page = found->second;
  std::uint64_t start = std::exchange(page.used, page.used + bytes);
  std::uint64_t begin = plan.prepared->has_constants() ? 0 : start;
  bool reports = fault_bytes + print_bytes != 0;
  std::uint64_t fault = start + record_bytes;
  Service service{plan.facts.kernel,
                  {page.buffer.get(), begin, page.used - begin, reports},
                  fault,
                  fault + fault_bytes,
                  fault + fault_bytes + print_bytes};
  if (record_bytes != 0)
    service.range_record = {page.buffer.get(), start, bytes, true};
  if (reports || record_bytes != 0) {
    clear(service);
    reporting_.push_back(service);
  }
  return service;
}

void Batch::list_arguments(const LaunchPlan &plan) {
  const Facts &facts = plan.facts;
  values_.clear();
  shared_view_bytes_.clear();
  for (std::size_t i = 0; i < facts.arguments.size(); ++i) {
    const vkkc::Argument &parameter = facts.kernel->description->Arguments[i];
    const Scalar &scalar = facts.arguments[i].scalar;
    if (parameter.Is == vkkc::Argument::Kind::Value)
      values_.push_back({parameter.At, {scalar.data(), parameter.Type.Size}});
    else if (parameter.Is == vkkc::Argument::Kind::SharedView)
      shared_view_bytes_.push_back(static_cast<std::uint64_t>(
          std::max<std::int64_t>(scalar.integer * parameter.Type.Size, 16)));
  }
}

void Batch::list_ranges(const LaunchPlan &plan, const Service &service) {
  const Facts &facts = plan.facts;
  auto add_arguments = [&](bool bound) {
    for (std::size_t i = 0; i < facts.arguments.size(); ++i) {
      const vkkc::Argument &parameter = facts.kernel->description->Arguments[i];
      bool is_bound = (parameter.BoundAt && !vkkc::isResource(parameter)) ||
                      device_.info().backend == Backend::opencl;
      if (facts.arguments[i].buffer == nullptr || is_bound != bound)
        continue;
      if (facts.kernel->parameters[i].written)
        writable_.emplace_back(ranges_.size(), i);
      ranges_.push_back(range_of(facts, i));
    }
  };
  ranges_.clear();
  writable_.clear();
  add_arguments(true);
  argument_buffers_ = ranges_.size();
  if (plan.scratch_bytes != 0)
    ranges_.push_back({sequence_.scratch.get(), 0, plan.scratch_bytes, true});
  if (facts.kernel->description->ServiceBuffer)
    ranges_.push_back(service.range);
  add_arguments(false);

  resources_.clear();
  for (std::size_t position : facts.kernel->resources)
    resources_.push_back(resource_for(facts, position));
  if (const BufferRange &record = service.range_record; record.buffer != nullptr)
    resources_.push_back({{record.buffer, record.offset, RangeRecord::uniform_bytes}});
}

/// A buffer that its user has not named takes the name of the first parameter that it serves.
void Batch::name_arguments(const LaunchPlan &plan) {
  const KernelState &kernel = *plan.facts.kernel;
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i)
    if (Buffer *buffer = plan.facts.arguments[i].buffer;
        buffer != nullptr && !std::exchange(buffer->has_name, true))
      device_.driver->set_name(*buffer, kernel.name() + "." + kernel.parameters[i].name);
}

void Batch::work_out_range(const LaunchPlan &plan, const PlannedStep &step,
                           const Service &service) {
  const BufferRange &record = service.range_record;
  std::array ranges{RangeRecord::write(plan, step, record.buffer->mapped + record.offset,
                                       service.spill - record.offset),
                    record};
  // It writes nothing but this launch's own part of the page.
  order(std::span(ranges).first(1));
  commands_->dispatch({*step.range_pipeline, ranges, {}, {}, ranges.size(), {1, 1, 1}, {1, 1, 1}});
}

void Batch::dispatch(LaunchPlan &plan, const PlannedStep &step, const Axes &base,
                     Service &service) {
  Facts &facts = plan.facts;
  const VariantState &variant = *step.variant->state;
  std::array<std::uint32_t, vkkc::MaxPushConstantBytes / 4> push{};
  // Scattered stores to a device's mapped memory are slow, so the region is put together here.
  spill_.assign(spill_bytes(step), std::byte{0});
  auto store = [&](vkkc::Location at, const void *bytes, std::size_t count) {
    bool is_pushed = at.In == vkkc::Location::Space::Push;
    std::memcpy((is_pushed ? reinterpret_cast<std::byte *>(push.data()) : spill_.data()) +
                    at.Offset,
                bytes, count);
  };
  for (const StoredValue &value : values_)
    store(value.at, value.bytes.data(), value.bytes.size());
  const std::vector<vkkc::HiddenValue> &hidden = variant.description->Hidden;
  for (std::size_t i = 0; i < hidden.size(); ++i)
    store(hidden[i].At, &plan.hidden[step.first_hidden + i], sizeof(std::uint32_t));

  if (service.kernel != nullptr) {
    std::int64_t origin = facts.origin(static_cast<std::int64_t>(service.range.offset));
    auto bound = [&](std::uint64_t offset) { return static_cast<std::int64_t>(offset) - origin; };
    facts.set_service_offsets({bound(service.spill), step.variant->constants_offset,
                               bound(service.fault), bound(service.print)});
  }
  if (service.kernel != nullptr || step.dispatches > 1) {
    facts.set_group_base(base);
    if ((variant.late_inputs & input::variables) != 0)
      facts.set_variables({&plan.variables[step.first_variable], facts.kernel->variable_count});
    for (std::size_t i : variant.late_hidden) {
      auto word = static_cast<std::uint32_t>(facts.evaluate(variant.hidden[i]));
      store(hidden[i].At, &word, sizeof word);
    }
  }
  if (!spill_.empty()) {
    std::memcpy(service.range.buffer->mapped + service.spill, spill_.data(), spill_.size());
  }
  if (plan.range_source != nullptr)
    work_out_range(plan, step, service);
  service.spill += spill_.size();

  Dispatch work{*step.pipeline,
                ranges_,
                std::span(push).first(variant.description->PushBytes / 4),
                shared_view_bytes_,
                argument_buffers_,
                {},
                {},
                resources_,
                service.range_record};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    work.groups[axis] = static_cast<std::uint32_t>(
        std::min(step.groups[axis] - base[axis], step.groups_in_dispatch[axis]));
    work.workgroup_size[axis] = static_cast<std::uint32_t>(step.facts.local_size[axis]);
  }
  commands_->dispatch(work);
  ++dispatches_;
  ++device_.statistics.dispatches;
}

void Batch::dispatch_grid(LaunchPlan &plan, const PlannedStep &step, Service &service) {
  const Axes &limit = step.groups_in_dispatch;
  Axes base{};
  for (base[2] = 0; base[2] < step.groups[2]; base[2] += limit[2])
    for (base[1] = 0; base[1] < step.groups[1]; base[1] += limit[1])
      for (base[0] = 0; base[0] < step.groups[0]; base[0] += limit[0]) {
        if (base != Axes{})
          barrier();
        dispatch(plan, step, base, service);
      }
}

void Batch::hold(const LaunchPlan &plan, const std::shared_ptr<Buffer> &scratch) {
  if (kernels_.empty() || kernels_.back() != *plan.kernel)
    kernels_.push_back(*plan.kernel);
  plan.for_each_owner([&](const std::shared_ptr<Buffer> &buffer, bool written) {
    uses_.push_back({buffer, written});
  });
  if (scratch)
    uses_.push_back({scratch, true});
}

void Batch::let_go() {
  uses_.clear();
  kernels_.clear();
}

void Batch::launch(LaunchPlan &plan, std::span<const PlannedStep> steps) {
  if (steps.empty())
    return;
  const KernelState &kernel = *plan.facts.kernel;
  hold(plan, plan.scratch_bytes != 0 ? sequence_.scratch : nullptr);
  bool needs_page = kernel.description->ServiceBuffer || plan.range_source != nullptr;
  Service service = needs_page ? claim_service(plan, steps) : Service{};
  list_arguments(plan);
  bool shows_labels = device_.driver->shows_labels;
  if (shows_labels) {
    name_arguments(plan);
    commands_->begin_label(kernel.name());
  }

  Hazards &hazards = sequence_.hazards;
  const PlannedStep *previous = nullptr;
  for (const PlannedStep &step : steps) {
    plan.facts.set_variant(step.facts);
    if (previous == nullptr || previous->facts.merges_aliases != step.facts.merges_aliases)
      list_ranges(plan, service);
    for (auto [range, argument] : writable_)
      ranges_[range].written = step.step->writes[argument];
    if (kernel.follows_pointers)
      hazards.assume_anything();
    if (previous != nullptr && plan.scratch_bytes != 0 && &step != &steps.back()) {
      // Every step may write the scratch buffer, so there is no need to compare ranges.
      barrier();
      hazards.assume_anything();
    } else {
      order(ranges_);
    }
    if (kernel.follows_pointers)
      hazards.assume_anything();
    dispatch_grid(plan, step, service);
    previous = &step;
  }
  if (shows_labels)
    commands_->end_label();
}

std::optional<FaultReport> Batch::collect() {
  commands_->finish();
  for (std::size_t i = 0; i < stamps_.size(); ++i) {
    std::uint64_t ticks = commands_->ticks(static_cast<unsigned>(i));
    if (stamps_[i].is_start)
      stamps_[i].timing->start_ticks = ticks;
    else
      stamps_[i].timing->end_ticks = ticks;
  }
  std::optional<FaultReport> first_fault;
  for (const Service &service : reporting_) {
    const vkkc::Kernel &kernel = *service.kernel->description;
    const std::byte *page = service.range.buffer->mapped;
    if (!kernel.Prints.empty())
      device_.printer.add(kernel.Name,
                          read_prints(kernel, {page + service.print, device_.print_bytes}));
    if (service.range_record.buffer != nullptr && !first_fault)
      first_fault = RangeRecord::read_fault(kernel, page + service.range_record.offset);
    if (!kernel.Faults.empty() && !first_fault)
      first_fault = read_fault(kernel, page + service.fault);
  }
  return first_fault;
}

void Batch::release() {
  for (auto &[kernel, page] : pages_)
    kernel->return_page(std::move(page));
  pages_.clear();
  reporting_.clear();
  stamps_.clear();
  dispatches_ = 0;
  let_go();
}

} // namespace vkk::runtime
