#include "Bundle/Support.h"

#include "Bundle/ModuleInterface.h"
#include "Driver.h"
#include "Module/ModuleWords.h"
#include "Platform/Message.h"

#include <algorithm>
#include <charconv>

namespace vkk::runtime {
namespace {

// Drivers keep a table as long as the highest binding number.
constexpr std::uint32_t max_binding_number = 65535;

bool contains(const std::vector<std::string> &names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

/// Unless a size can be required, a device with several may run any, whichever it reports.
bool keeps_to_subgroup_size(const DeviceInfo &device) {
  return device.backend == Backend::opencl || device.has("subgroupSizeControl") ||
         device.limits.min_subgroup_size == device.limits.max_subgroup_size;
}

bool offers_subgroup_size(const DeviceInfo &device, std::uint32_t size) {
  if (device.limits.max_subgroup_size == 0)
    return true; // Only a built kernel tells, so the back end checks.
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

/// Reads what matrix_name writes.
vkkc::MatrixShape parse_matrix_name(std::string_view name) {
  auto next = [&](char separator) {
    std::string_view part = name.substr(0, name.find(separator));
    name.remove_prefix(std::min(part.size() + 1, name.size()));
    return part;
  };
  vkkc::MatrixShape shape;
  for (std::uint32_t *extent : {&shape.M, &shape.N, &shape.K}) {
    std::string_view digits = next(extent == &shape.K ? ' ' : 'x');
    std::from_chars(digits.data(), digits.data() + digits.size(), *extent);
  }
  using Kind = vkkc::DataType::Kind;
  for (Kind *kind : {&shape.A, &shape.B, &shape.Accumulator})
    for (std::string_view spelling = next(' ');
         *kind != Kind::Struct && vkkc::typeName(*kind) != spelling;)
      *kind = static_cast<Kind>(static_cast<int>(*kind) + 1);
  return shape;
}

/// The multiply-add with that matrix in its place.
vkkc::MatrixShape with_matrix(vkkc::MatrixShape shape, const vkkc::MatrixType &matrix) {
  std::tuple own{matrix.Rows, matrix.Columns, matrix.Element};
  switch (matrix.Use) {
  case vkkc::MatrixType::Role::A: std::tie(shape.M, shape.K, shape.A) = own; break;
  case vkkc::MatrixType::Role::B: std::tie(shape.K, shape.N, shape.B) = own; break;
  default: std::tie(shape.M, shape.N, shape.Accumulator) = own;
  }
  shape.Invocations = matrix.Invocations;
  return shape;
}

bool offers_matrix_type(const DeviceInfo &device, const vkkc::MatrixType &matrix) {
  if (matrix.Invocations == 0)
    return std::ranges::any_of(device.matrices, [&](const std::string &name) {
      return offers_matrices(device, with_matrix(parse_matrix_name(name), matrix));
    });
  return std::ranges::any_of(device.workgroup_matrices, [&](const WorkgroupMatrices &each) {
    using Kind = vkkc::DataType::Kind;
    vkkc::MatrixShape least{each.m,       each.n,       each.k,
                            Kind(each.a), Kind(each.b), Kind(each.accumulator)};
    return offers_matrices(device, with_matrix(least, matrix));
  });
}

std::string holders_name(std::uint32_t invocations) {
  return invocations != 0 ? concat(" in a workgroup of ", invocations) : "";
}

/// These depend on the device, or are no extensions, so the manifest cannot list them.
void add_lacks_of_module(const DeviceInfo &device, std::span<const std::byte> module,
                         std::vector<std::string> &missing) {
  if (device.backend == Backend::vulkan) {
    if (device.has("vulkanMemoryModel") && !device.has("vulkanMemoryModelDeviceScope") &&
        uses_device_scope(module))
      missing.emplace_back("vulkanMemoryModelDeviceScope, since vulkanMemoryModel is enabled");
    return;
  }
  if (std::string version = concat("SPIR-V_1.", minor_version_of(module)); !device.has(version))
    missing.push_back(version);
  if (!device.has("CL_DEVICE_ATOMIC_SCOPE_DEVICE") && has_device_fence(module))
    missing.emplace_back("CL_DEVICE_ATOMIC_SCOPE_DEVICE, for a fence or an atomic of device scope "
                         "that is not relaxed");
}

void add_lacks_of_resources(const DeviceLimits &limits, const vkkc::Kernel &kernel,
                            std::vector<std::string> &missing) {
  using enum vkkc::Argument::Kind;
  for (auto [kind, limit, name] :
       {std::tuple(Image, limits.max_images, " storage images"),
        std::tuple(Texture, limits.max_textures, " textures"),
        std::tuple(Sampler, limits.max_samplers, " samplers"),
        std::tuple(UniformBuffer, limits.max_uniform_buffers, " uniform buffers")})
    if (auto count = std::ranges::count(kernel.Arguments, kind, &vkkc::Argument::Is); count > limit)
      missing.push_back(concat(count, name, " (its limit is ", limit, ")"));
  for (const vkkc::Argument &argument : kernel.Arguments)
    if (argument.Is == UniformBuffer && argument.Type.Size > limits.max_uniform_bytes)
      missing.push_back(concat("a uniform buffer of ", argument.Type.Size, " bytes (its limit is ",
                               limits.max_uniform_bytes, ")"));
}

/// The default modules are listed for Vulkan 1.2, but are of the SPIR-V that 1.1 takes.
bool takes_target(const DeviceInfo &device, const VariantState &state) {
  vkkc::Target target = state.description->For;
  return contains(device.targets, vkkc::targetName(target)) ||
         (target == vkkc::Target::Vulkan12 && minor_version_of(state.module) <= 3 &&
          contains(device.targets, vkkc::targetName(vkkc::Target::Vulkan11)));
}

std::vector<std::string> lacks(const DeviceInfo &device, const KernelState &kernel,
                               const VariantState &state) {
  const vkkc::Variant &variant = *state.description;
  std::vector<std::string> missing;
  if (!takes_target(device, state))
    missing.emplace_back(vkkc::targetName(variant.For));
  else
    add_lacks_of_module(device, state.module, missing);
  for (const std::string &feature : features_of(variant))
    if (!device.has(feature))
      missing.push_back(feature);
  for (const vkkc::MatrixShape &shape : variant.Matrices)
    if (!offers_matrices(device, shape))
      missing.push_back("the cooperative matrix shape " + matrix_name(shape));
  for (const vkkc::MatrixType &matrix : variant.MatrixTypes)
    if (!offers_matrix_type(device, matrix))
      missing.push_back(concat("a cooperative matrix of ", matrix.Rows, "x", matrix.Columns, " ",
                               vkkc::typeName(matrix.Element), " for use as ",
                               vkkc::roleName(matrix.Use), holders_name(matrix.Invocations)));
  std::optional<std::uint32_t> subgroup_size = kernel.description->SubgroupSize;
  if (subgroup_size && !offers_subgroup_size(device, *subgroup_size))
    missing.push_back(concat("subgroup size ", *subgroup_size));
  else if (variant.SubgroupSize && device.limits.max_subgroup_size < *variant.SubgroupSize)
    missing.push_back(
        concat("subgroups of at least ", *variant.SubgroupSize, " lanes, ", unemulated_warps));
  else if ((subgroup_size || variant.SubgroupSize || state.reads_subgroup_size) &&
           !keeps_to_subgroup_size(device))
    missing.emplace_back("subgroupSizeControl, to be sure of its subgroup size");

  std::vector<vkkc::Binding> bindings = bindings_of(kernel, device.backend);
  if (bindings.size() > device.limits.max_bindings)
    missing.push_back(
        concat(bindings.size(), " bound buffers (its limit is ", device.limits.max_bindings, ")"));
  if (device.backend == Backend::vulkan) {
    add_lacks_of_resources(device.limits, *kernel.description, missing);
    for (const ResourceBinding &resource : resources_of(kernel))
      bindings.push_back(resource.at);
  }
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
                holders_name(shape.Invocations));
}

std::vector<std::string> features_of(const vkkc::Variant &variant) {
  std::vector<std::string> features = variant.Features;
  // Older compilers did not list it.
  if (variant.For < vkkc::Target::Vulkan13 && contains(features, "cooperativeMatrix") &&
      !contains(features, "computeFullSubgroups"))
    features.emplace_back("computeFullSubgroups");
  return features;
}

bool can_run(const DeviceInfo &device, const KernelState &kernel, const VariantState &variant) {
  return lacks(device, kernel, variant).empty();
}

std::string missing_for(const DeviceInfo &device, const KernelState &kernel,
                        const StepState &step) {
  std::optional<std::vector<std::string>> fewest;
  for (const VariantState &variant : step.variants) {
    if (backend_of(variant.description->For) != device.backend)
      continue;
    std::vector<std::string> missing = lacks(device, kernel, variant);
    if (!fewest || missing.size() <= fewest->size())
      fewest = std::move(missing);
  }
  if (!fewest)
    return device.backend == Backend::opencl ? "a module built with --target=opencl"
                                             : "a module built for a Vulkan target";
  return join(*fewest, ", ");
}

std::vector<ResourceBinding> resources_of(const KernelState &kernel) {
  std::vector<ResourceBinding> resources;
  for (std::size_t position : kernel.resources) {
    const vkkc::Argument &argument = kernel.description->Arguments[position];
    resources.push_back({argument.BoundAt.value_or(vkkc::Binding{}), argument.Is});
  }
  return resources;
}

std::vector<vkkc::Binding> bindings_of(const KernelState &kernel, Backend backend) {
  const vkkc::Kernel &description = *kernel.description;
  std::vector<vkkc::Binding> bindings;
  for (const vkkc::Argument &argument : description.Arguments)
    if (backend == Backend::opencl ? vkkc::hasMemory(argument)
                                   : argument.BoundAt && !vkkc::isResource(argument))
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
