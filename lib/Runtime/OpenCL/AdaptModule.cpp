#include "OpenCL/AdaptModule.h"

#include "Module/ModuleWords.h"

#include <algorithm>
#include <map>
#include <set>

namespace vkk::runtime::opencl {
namespace {

using Words = std::vector<std::uint32_t>;

Words specialize(const PipelineSource &source) {
  ModuleCopy out(source.module);
  std::map<Id, std::uint32_t> values;
  for (const Instruction &each : instructions_of(source.module)) {
    out.add(each);
    if (each.op == spv::Op::OpDecorate &&
        each.operand<spv::Decoration>(1) == spv::Decoration::SpecId) {
      auto found = std::ranges::find(source.spec_ids, each.operand(2));
      if (found != source.spec_ids.end())
        values[each.operand(0)] = source.spec_values[found - source.spec_ids.begin()];
    } else if (each.op == spv::Op::OpSpecConstant && values.contains(each.operand(1))) {
      out.words.back() = values[each.operand(1)];
    }
  }
  return std::move(out.words);
}

/// Makes barriers and fences acquire and release instead, as they do on Vulkan.
Words without_sequential_consistency(std::span<const std::byte> module) {
  using Semantics = spv::MemorySemanticsMask;
  constexpr auto sequential = static_cast<std::uint32_t>(Semantics::SequentiallyConsistent);
  constexpr auto acquire_release = static_cast<std::uint32_t>(Semantics::AcquireRelease);
  ModuleCopy out(module);
  std::map<Id, Id> weaker;
  for (const Instruction &each : instructions_of(module)) {
    out.add(each);
    // Other instructions may use the same constant, so barriers get a copy.
    if (each.op == spv::Op::OpConstant && each.operands.size() == 3 &&
        (each.operand(2) & sequential) != 0) {
      Id copy = weaker[each.operand(1)] = out.new_id();
      out.add(each.op, each.operand(0), copy, (each.operand(2) & ~sequential) | acquire_release);
    } else if ((each.op == spv::Op::OpMemoryBarrier || each.op == spv::Op::OpControlBarrier) &&
               weaker.contains(out.words.back())) {
      out.words.back() = weaker[out.words.back()];
    }
  }
  return std::move(out.words);
}

/// PoCL 7 repeats a load after a barrier rather than keep its value, though the memory may have
/// changed. It leaves a volatile one alone.
void pin_loads_before_barriers(Words &module) {
  constexpr std::size_t mask_operand = 3;
  std::vector<Instruction> instructions = instructions_of(std::as_bytes(std::span(module)));
  if (std::ranges::count(instructions, spv::Op::OpControlBarrier, &Instruction::op) == 0)
    return;
  std::set<Id> inputs;
  for (const Instruction &each : instructions) {
    if (each.op == spv::Op::OpVariable &&
        each.operand<spv::StorageClass>(2) == spv::StorageClass::Input)
      inputs.insert(each.operand(1));
    else if (each.op == spv::Op::OpLoad && each.operands.size() > mask_operand &&
             !inputs.contains(each.operand(2)))
      module[&each.operands[mask_operand] - module.data()] |=
          static_cast<std::uint32_t>(spv::MemoryAccessMask::Volatile);
  }
}

} // namespace

Words adapt_module(const PipelineSource &source, const DeviceInfo &device) {
  Words module = specialize(source);
  if (!device.has("CL_DEVICE_ATOMIC_ORDER_SEQ_CST"))
    module = without_sequential_consistency(std::as_bytes(std::span(module)));
  if (device.driver.find("PoCL") != std::string::npos)
    pin_loads_before_barriers(module);
  return module;
}

std::string adapt_options(const PipelineSource &source, const DeviceInfo &device) {
  std::string options = source.variant.BuildOptions;
  // With this, Intel's driver for CPUs can compute only the first invocation of each workgroup.
  constexpr std::string_view unoptimized = "-cl-opt-disable";
  if (std::size_t at = options.find(unoptimized);
      at != std::string::npos && device.has("cl_intel_exec_by_local_thread"))
    options.erase(at, unoptimized.size());
  return options;
}

} // namespace vkk::runtime::opencl
