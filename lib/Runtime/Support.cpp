#include "Support.h"

#include "Driver.h"
#include "Message.h"

#include <algorithm>

namespace vkk::runtime {
namespace {

// Drivers keep a table as long as the highest binding number.
constexpr std::uint32_t max_binding_number = 65535;

bool contains(const std::vector<std::string> &names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool offers_subgroup_size(const DeviceInfo &device, std::uint32_t size) {
  if (device.backend == Backend::opencl)
    return true; // Only a built kernel tells, so the back end checks.
  if (!device.has("subgroupSizeControl"))
    return size == device.limits.subgroup_size;
  return size >= device.limits.min_subgroup_size && size <= device.limits.max_subgroup_size;
}

bool offers_matrices(const DeviceInfo &device, const vkkc::MatrixShape &shape) {
  if (shape.Invocations == 0)
    return contains(device.matrices, matrix_name(shape));
  auto is = [](ElementKind offered, vkkc::DataType::Kind wanted) {
    return offered == static_cast<ElementKind>(wanted);
  };
  auto divides = [&](std::uint32_t step, std::uint32_t extent) {
    return step != 0 && extent % step == 0 && extent <= device.limits.max_matrix_extent;
  };
  return std::ranges::any_of(device.workgroup_matrices, [&](const WorkgroupMatrices &each) {
    return each.invocations == shape.Invocations && is(each.a, shape.A) && is(each.b, shape.B) &&
           is(each.accumulator, shape.Accumulator) && divides(each.m, shape.M) &&
           divides(each.n, shape.N) && divides(each.k, shape.K);
  });
}

std::vector<std::string> lacks(const DeviceInfo &device, const KernelState &kernel,
                               const vkkc::Variant &variant) {
  std::vector<std::string> missing;
  if (!contains(device.targets, vkkc::targetName(variant.For)))
    missing.emplace_back(vkkc::targetName(variant.For));
  for (const std::string &feature : variant.Features)
    if (!device.has(feature))
      missing.push_back(feature);
  for (const vkkc::MatrixShape &shape : variant.Matrices)
    if (!offers_matrices(device, shape))
      missing.push_back("the cooperative matrix shape " + matrix_name(shape));
  std::optional<std::uint32_t> subgroup_size = kernel.description->SubgroupSize;
  if (subgroup_size && !offers_subgroup_size(device, *subgroup_size))
    missing.push_back(concat("subgroup size ", *subgroup_size));

  std::vector<vkkc::Binding> bindings = bindings_of(kernel, device.backend);
  if (bindings.size() > device.limits.max_bindings)
    missing.push_back(
        concat(bindings.size(), " bound buffers (its limit is ", device.limits.max_bindings, ")"));
  for (vkkc::Binding binding : bindings)
    if (binding.Set >= device.limits.max_sets || binding.Index > max_binding_number) {
      missing.push_back(concat("set ", binding.Set, ", binding ", binding.Index, " (it has ",
                               device.limits.max_sets, " sets)"));
      break;
    }
  return missing;
}

} // namespace

std::string matrix_name(const vkkc::MatrixShape &shape) {
  return concat(shape.M, "x", shape.N, "x", shape.K, " ", vkkc::typeName(shape.A), " ",
                vkkc::typeName(shape.B), " ", vkkc::typeName(shape.Accumulator),
                shape.Invocations != 0 ? concat(" in a workgroup of ", shape.Invocations) : "");
}

bool can_run(const DeviceInfo &device, const KernelState &kernel, const VariantState &variant) {
  return lacks(device, kernel, *variant.description).empty();
}

std::string missing_for(const DeviceInfo &device, const KernelState &kernel,
                        const StepState &step) {
  std::optional<std::vector<std::string>> fewest;
  for (const VariantState &variant : step.variants) {
    if (backend_of(variant.description->For) != device.backend)
      continue;
    std::vector<std::string> missing = lacks(device, kernel, *variant.description);
    if (!fewest || missing.size() <= fewest->size())
      fewest = std::move(missing);
  }
  if (!fewest)
    return device.backend == Backend::opencl ? "a module built with --target=opencl"
                                             : "a module built for a Vulkan target";
  return join(*fewest, ", ");
}

std::vector<vkkc::Binding> bindings_of(const KernelState &kernel, Backend backend) {
  const vkkc::Kernel &description = *kernel.description;
  std::vector<vkkc::Binding> bindings;
  for (const vkkc::Argument &argument : description.Arguments)
    if (vkkc::isBuffer(argument) && (argument.BoundAt || backend == Backend::opencl))
      bindings.push_back(argument.BoundAt.value_or(vkkc::Binding{}));
  if (description.Scratch)
    bindings.push_back(description.Scratch->BoundAt);
  if (description.ServiceBuffer)
    bindings.push_back(*description.ServiceBuffer);
  if (backend == Backend::opencl) // Only their number counts.
    std::ranges::fill(bindings, vkkc::Binding{});
  return bindings;
}

} // namespace vkk::runtime
