#include "Queue/Batch.h"

#include "Api/Access.h"
#include "Queue/DeviceState.h"
#include "Queue/Reports.h"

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

Batch::Service Batch::claim_service(const LaunchPlan &plan) {
  const vkkc::Kernel &kernel = *plan.facts.kernel->description;
  std::uint64_t fault_bytes = kernel.Faults.empty() ? 0 : fault_region_bytes;
  std::uint64_t print_bytes = kernel.Prints.empty() ? 0 : plan.facts.print_bytes;
  std::uint64_t bytes = fault_bytes + print_bytes;
  for (const PlannedStep &step : plan.steps)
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
  Service service{plan.facts.kernel,
                  {page.buffer.get(), begin, page.used - begin, reports},
                  start,
                  start + fault_bytes,
                  start + fault_bytes + print_bytes};
  if (reports) {
    clear(service);
    reporting_.push_back(service);
  }
  return service;
}

/// Returns how many of the ranges are bound arguments.
std::size_t Batch::list_ranges(const LaunchPlan &plan, const PlannedStep &step,
                               const Service &service) {
  const Facts &facts = plan.facts;
  auto add_arguments = [&](bool bound) {
    for (std::size_t i = 0; i < facts.arguments.size(); ++i) {
      bool is_bound = facts.kernel->description->Arguments[i].BoundAt ||
                      device_.info().backend == Backend::opencl;
      if (facts.arguments[i].buffer == nullptr || is_bound != bound)
        continue;
      ByteSpan range = facts.bound_range(i);
      ranges_.push_back({facts.arguments[i].buffer, static_cast<std::uint64_t>(range.begin),
                         static_cast<std::uint64_t>(range.end - range.begin),
                         step.step->writes[i]});
    }
  };
  ranges_.clear();
  add_arguments(true);
  std::size_t argument_buffers = ranges_.size();
  if (plan.scratch_bytes != 0)
    ranges_.push_back({sequence_.scratch.get(), 0, plan.scratch_bytes, true});
  if (service.kernel != nullptr)
    ranges_.push_back(service.range);
  add_arguments(false);
  return argument_buffers;
}

void Batch::dispatch(LaunchPlan &plan, const PlannedStep &step, Service &service,
                     std::size_t argument_buffers) {
  Facts &facts = plan.facts;
  const VariantState &variant = *step.variant->state;
  std::byte *spill = nullptr;
  if (service.kernel != nullptr) {
    std::int64_t origin = facts.origin(static_cast<std::int64_t>(service.range.offset));
    facts.constants_offset = step.variant->constants_offset;
    facts.fault_offset = static_cast<std::int64_t>(service.fault) - origin;
    facts.print_offset = static_cast<std::int64_t>(service.print) - origin;
    facts.spill_offset = static_cast<std::int64_t>(service.spill) - origin;
    spill = service.range.buffer->mapped + service.spill;
    service.spill += spill_bytes(step);
    std::memset(spill, 0, spill_bytes(step));
  }

  std::array<std::uint32_t, vkkc::MaxPushConstantBytes / 4> push{};
  auto store = [&](vkkc::Location at, const void *bytes, std::size_t count) {
    bool is_pushed = at.In == vkkc::Location::Space::Push;
    std::memcpy((is_pushed ? reinterpret_cast<std::byte *>(push.data()) : spill) + at.Offset, bytes,
                count);
  };
  shared_view_bytes_.clear();
  for (std::size_t i = 0; i < facts.arguments.size(); ++i) {
    const vkkc::Argument &parameter = facts.kernel->description->Arguments[i];
    const Scalar &scalar = facts.arguments[i].scalar;
    if (parameter.Is == vkkc::Argument::Kind::Value)
      store(parameter.At, scalar.data(), parameter.Type.Size);
    else if (parameter.Is == vkkc::Argument::Kind::SharedView)
      shared_view_bytes_.push_back(static_cast<std::uint64_t>(
          std::max<std::int64_t>(scalar.integer * parameter.Type.Size, 16)));
  }
  for (std::size_t i = 0; i < variant.hidden.size(); ++i) {
    auto word = static_cast<std::uint32_t>(facts.evaluate(variant.hidden[i]));
    store(variant.description->Hidden[i].At, &word, sizeof word);
  }

  Dispatch work{*step.pipeline,
                ranges_,
                std::span(push).first(variant.description->PushBytes / 4),
                shared_view_bytes_,
                argument_buffers,
                {},
                {}};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    work.groups[axis] = static_cast<std::uint32_t>(std::min<std::int64_t>(
        step.groups[axis] - facts.group_base[axis], device_.info().limits.max_groups[axis]));
    work.workgroup_size[axis] = static_cast<std::uint32_t>(step.local_size[axis]);
  }
  if (facts.kernel->follows_pointers)
    sequence_.hazards.assume_anything();
  order(ranges_);
  commands_->dispatch(work);
  if (facts.kernel->follows_pointers)
    sequence_.hazards.assume_anything();
  ++device_.statistics.dispatches;
}

void Batch::launch(LaunchPlan &plan) {
  if (plan.steps.empty())
    return;
  Facts &facts = plan.facts;
  if (kernels_.empty() || kernels_.back() != *plan.kernel)
    kernels_.push_back(*plan.kernel);
  for (std::size_t i = 0; i < facts.arguments.size(); ++i)
    if (const Array *array = facts.arguments[i].array)
      uses_.push_back({Access::buffer(*array), facts.kernel->parameters[i].written});
  if (plan.scratch_bytes != 0)
    uses_.push_back({sequence_.scratch, true});
  Service service = facts.kernel->description->ServiceBuffer ? claim_service(plan) : Service{};

  const auto &limit = device_.info().limits.max_groups;
  for (const PlannedStep &step : plan.steps) {
    facts.merges_aliases = step.variant->state->merges_aliases;
    facts.local_size = step.local_size;
    std::size_t argument_buffers = list_ranges(plan, step, service);
    Axes &base = facts.group_base;
    for (base[2] = 0; base[2] < step.groups[2]; base[2] += limit[2])
      for (base[1] = 0; base[1] < step.groups[1]; base[1] += limit[1])
        for (base[0] = 0; base[0] < step.groups[0]; base[0] += limit[0])
          dispatch(plan, step, service, argument_buffers);
  }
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
  uses_.clear();
  kernels_.clear();
}

} // namespace vkk::runtime
