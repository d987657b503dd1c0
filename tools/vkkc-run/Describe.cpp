#include "Describe.h"

#include <algorithm>
#include <functional>
#include <ostream>
#include <sstream>
#include <utility>

namespace vkk::run {
namespace {

using Row = std::vector<std::string>;

template <class Range, class Projection = std::identity>
std::string list(const Range &items, const char *separator, Projection project = {}) {
  std::ostringstream text;
  const char *gap = "";
  for (const auto &item : items)
    text << std::exchange(gap, separator) << std::invoke(project, item);
  return items.empty() ? "none" : text.str();
}

void print_table(const std::vector<Row> &rows, std::ostream &out) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row &row : rows)
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], row[i].size());
  for (const Row &row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      out << "  " << row[i] << std::string(i + 1 < row.size() ? widths[i] - row[i].size() : 0, ' ');
    out << '\n';
  }
}

std::string binding_text(vkkc::Binding binding) {
  return "set " + std::to_string(binding.Set) + ", binding " + std::to_string(binding.Index);
}

Row argument_row(const vkkc::Argument &argument) {
  using Kind = vkkc::Argument::Kind;
  std::string kind = "pointer";
  std::string place = argument.BoundAt ? binding_text(*argument.BoundAt) : "address";
  std::string access = argument.ReadOnly ? "read" : "read_write";
  if (argument.Is == Kind::View) {
    kind = "view, rank " + std::to_string(argument.Rank) + ", " +
           std::string(vkkc::layoutName(argument.Layout));
  } else if (argument.Is == Kind::Value) {
    kind = "value";
    place = (argument.At.In == vkkc::Location::Space::Push ? "push " : "spill ") +
            std::to_string(argument.At.Offset);
  } else if (argument.Is == Kind::Spec) {
    kind = "spec";
    place = "spec id " + std::to_string(argument.SpecId);
  } else if (argument.Is == Kind::SharedView) {
    kind = "shared_view";
    place = "shared memory";
  } else if (vkkc::isImage(argument)) {
    std::string spelling = vkkc::describeImage(argument);
    kind = spelling.substr(0, spelling.find('<')) + ", rank " + std::to_string(argument.Rank);
  } else if (vkkc::isResource(argument)) {
    kind = argument.Is == Kind::Sampler ? "sampler" : "uniform_buffer";
  }
  return {argument.Name,
          kind,
          vkkc::describeType(argument.Type),
          std::to_string(argument.Type.Size),
          vkkc::hasMemory(argument) ? access + (argument.Restrict ? ", restrict" : "") : "-",
          place};
}

void describe(const vkkc::Variant &variant, std::ostream &out) {
  out << "    " << vkkc::targetName(variant.For) << ": " << variant.Module.File << '\n';
  if (variant.When)
    out << "      when: " << vkkc::printExpression(*variant.When) << '\n';
  if (variant.Patch)
    out << "      patched when: " << vkkc::printExpression(variant.Patch->When) << '\n';
  out << "      features: " << list(variant.Features, ", ") << '\n'
      << "      workgroup size: " << list(variant.WorkgroupSize, " x ", vkkc::printExpression)
      << '\n'
      << "      shared bytes: " << vkkc::printExpression(variant.SharedBytes) << '\n'
      << "      push bytes: " << variant.PushBytes << ", spill bytes: " << variant.SpillBytes
      << '\n';
}

/// The steps of a loop are numbered after it: 2.0, 2.1 and so on.
void describe(const std::vector<vkkc::Step> &steps, const std::string &prefix, std::ostream &out) {
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const vkkc::Step &step = steps[i];
    std::string number = prefix + std::to_string(i);
    out << "  step " << number;
    if (step.Check) {
      out << ", checks: " << step.Check->Message << '\n';
    } else if (step.Loop) {
      out << ", a loop that the " << (step.Loop->RunningAt ? "device" : "host") << " ends\n";
      for (const vkkc::LoopVariable &variable : step.Loop->Variables)
        out << "    variable " << variable.Number << ": " << vkkc::printExpression(variable.First)
            << ", then " << vkkc::printExpression(variable.Next) << '\n';
      out << "    again: " << vkkc::printExpression(step.Loop->Again) << '\n';
      describe(step.Loop->Steps, number + ".", out);
    } else {
      out << ", writes " << list(step.Writes, ", ") << '\n';
      if (step.ScratchBytes)
        out << "    scratch bytes: " << vkkc::printExpression(*step.ScratchBytes) << '\n';
      for (const vkkc::Variant &variant : step.Variants)
        describe(variant, out);
    }
  }
}

} // namespace

void describe(const DeviceInfo &device, std::ostream &out) {
  constexpr std::array kinds{"discrete gpu", "integrated gpu", "other", "cpu"};
  const DeviceLimits &limits = device.limits;
  out << device.index << ": " << device.name << " ("
      << (device.backend == Backend::vulkan ? "vulkan" : "opencl") << ", "
      << kinds[static_cast<std::size_t>(device.kind)] << ")\n"
      << "  driver: " << device.driver << '\n'
      << "  targets: " << list(device.targets, ", ") << '\n'
      << "  workgroup: " << limits.max_invocations << " invocations, within "
      << list(limits.max_workgroup_size, " x ") << "; " << limits.max_shared_bytes
      << " shared bytes\n";
  if (limits.subgroup_size != 0)
    out << "  subgroup size: " << limits.subgroup_size << " (" << limits.min_subgroup_size << " to "
        << limits.max_subgroup_size << ")\n";
  out << "  buffers: " << limits.max_bindings << " of " << limits.max_bound_bytes
      << " bytes bound; at most " << limits.max_allocation_bytes << " bytes each\n"
      << "  features: " << list(device.features, " ") << '\n';
  if (!device.matrices.empty())
    out << "  matrices: " << list(device.matrices, ", ") << '\n';
  if (device.workgroup_matrices.empty())
    return;
  out << "  workgroup matrices, up to " << device.limits.max_matrix_extent << " a side, taking "
      << device.limits.matrix_shared_bytes << " shared bytes, in multiples of";
  const char *gap = ": ";
  for (const WorkgroupMatrices &each : device.workgroup_matrices) {
    out << std::exchange(gap, ", ") << each.m << 'x' << each.n << 'x' << each.k;
    for (ElementKind kind : {each.a, each.b, each.accumulator})
      out << ' ' << ElementType::scalar(kind).name();
    out << " in " << each.invocations;
  }
  out << '\n';
}

void describe(const vkkc::Kernel &kernel, std::ostream &out) {
  out << (kernel.Is == vkkc::Kernel::Kind::Array ? "array kernel " : "kernel ") << kernel.Name
      << '\n';
  std::vector<Row> rows{{"argument", "kind", "type", "bytes", "access", "passed in"}};
  std::ranges::transform(kernel.Arguments, std::back_inserter(rows), argument_row);
  print_table(rows, out);
  if (kernel.FixedWorkgroupSize)
    out << "  fixed workgroup size: " << list(*kernel.FixedWorkgroupSize, " x ") << '\n';
  if (kernel.SubgroupSize)
    out << "  subgroup size: " << *kernel.SubgroupSize << '\n';
  if (kernel.Cooperates)
    out << "  cooperates: the range must be a multiple of the workgroup size\n";
  if (kernel.ServiceBuffer)
    out << "  service buffer: " << binding_text(*kernel.ServiceBuffer)
        << "; faults: " << kernel.Faults.size() << ", prints: " << kernel.Prints.size() << '\n';
  if (kernel.Scratch)
    out << "  scratch bytes: " << vkkc::printExpression(kernel.Scratch->Bytes) << '\n';
  describe(kernel.Steps, "", out);
}

} // namespace vkk::run
