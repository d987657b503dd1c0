#include "Range/RangeRecord.h"

#include "Launch/LaunchPlan.h"
#include "Platform/Unaligned.h"

#include <cstring>
#include <limits>

namespace vkk::runtime {

std::uint64_t RangeRecord::bytes(const LaunchPlan &plan) {
  return align_up<std::uint64_t>(sizeof(RangeRecord) + 8 * plan.range_operands.size(), 16);
}

BufferRange RangeRecord::write(const LaunchPlan &plan, const PlannedStep &step, std::byte *to,
                               std::uint64_t spill_offset) {
  const Facts &facts = plan.facts;
  const Array &source = *plan.range_source;
  const Geometry &geometry = source.geometry();
  ByteSpan span = byte_span(geometry);
  std::int64_t begin = align_down(span.begin, facts.kernel->alignment);
  constexpr std::int64_t max_index = std::numeric_limits<std::int32_t>::max();

  RangeRecord record{};
  record.dimensions = static_cast<std::uint32_t>(source.size());
  record.max_groups = facts.driver->info.limits.max_groups;
  record.spill_word = static_cast<std::uint32_t>(spill_offset / 4);
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    std::int64_t distance =
        axis > 0 && axis < record.dimensions ? axis * geometry.byte_strides[0] : 0;
    record.source_words[axis] =
        static_cast<std::uint32_t>((geometry.byte_offset + distance - begin) / 4);
    record.longest[axis] = static_cast<std::uint32_t>(
        max_index - (facts.kernel->is_physical ? 0 : facts.global_offset[axis]));
    record.multiple_of[axis] = static_cast<std::uint32_t>(
        facts.kernel->description->Cooperates ? step.facts.local_size[axis] : 1);
  }
  std::memcpy(to, &record, sizeof record);
  std::ranges::copy(std::as_bytes(std::span(plan.range_operands)), to + sizeof record);
  return {Access::buffer(source).get(), static_cast<std::uint64_t>(begin),
          static_cast<std::uint64_t>(span.end - begin)};
}

std::optional<FaultReport> RangeRecord::read_fault(const vkkc::Kernel &kernel,
                                                   const std::byte *from) {
  if (load<std::uint32_t>(from + offsetof(RangeRecord, is_refused)) == 0)
    return std::nullopt;
  auto record = load<RangeRecord>(from);
  std::string reason =
      concat("needs more workgroups than the device's ", join(record.max_groups, ","));
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (record.range[axis] > record.longest[axis]) {
      reason = concat("must be from 0 to ", record.longest[axis]);
      break;
    }
    if (record.range[axis] % std::max(record.multiple_of[axis], 1U) != 0)
      reason = concat("must be a multiple of the workgroup size ", join(record.multiple_of, ","),
                      ", since the kernel cooperates");
  }
  return FaultReport{concat("it did not run, as the range from its array, ",
                            join(std::bit_cast<std::array<std::int32_t, 3>>(record.range), ","),
                            ", ", reason),
                     kernel.Name};
}

} // namespace vkk::runtime
