// Loads a bundle and checks it against its manifest.
#include "Api/Access.h"
#include "Bundle/BundleState.h"
#include "Bundle/ModuleInterface.h"
#include "Bundle/Support.h"
#include "Platform/Files.h"
#include "Platform/Message.h"
#include "Platform/Utf8.h"
#include "Queue/DeviceState.h"

#include <algorithm>
#include <cstring>
#include <set>
#include <utility>

namespace vkk {

using namespace runtime;

namespace {

constexpr std::uintmax_t max_file_bytes = 1 << 30;
constexpr const char *manifest_name = "manifest.json";

using Reader = std::function<std::vector<std::byte>(const std::string &name)>;

bool is_spirv(std::span<const std::byte> bytes) {
  constexpr std::uint32_t magic = 0x07230203;
  constexpr std::size_t header_bytes = 20;
  return bytes.size() > header_bytes && bytes.size() % 4 == 0 &&
         std::memcmp(bytes.data(), &magic, sizeof magic) == 0;
}

/// A variant with a patch stands for two, and the patched one is tried first. Its module gets a
/// name that no file of a bundle can have.
vkkc::Variant patched_variant(vkkc::Variant variant, const vkkc::ModulePatch &patch) {
  using vkkc::Expression;
  variant.When = variant.When
                     ? Expression::apply(Expression::Op::Select, {*variant.When, patch.When, 0})
                     : patch.When;
  variant.Module = {variant.Module.File + "/patched " + patch.Hash, patch.Hash};
  variant.Patch.reset();
  return variant;
}

/// `prefix` goes before a file's name in messages.
std::shared_ptr<const BundleState> read_bundle(const Reader &read, const std::string &prefix) {
  auto bundle = std::make_shared<BundleState>();
  std::vector<std::byte> text = read(manifest_name);
  bundle->manifest_text.assign(reinterpret_cast<const char *>(text.data()), text.size());
  try {
    bundle->manifest = vkkc::parseManifest(bundle->manifest_text);
  } catch (const vkkc::ManifestError &error) {
    fail(ErrorCode::bad_bundle, prefix, manifest_name, ": ", error.what());
  }

  std::map<std::string, std::string> hashes;
  auto add = [&](const vkkc::Blob &blob) -> std::span<const std::byte> {
    auto [file, is_new] = bundle->files.try_emplace(blob.File);
    if (is_new) {
      file->second = read(blob.File);
      hashes[blob.File] = vkkc::hashBytes(file->second);
    }
    if (hashes[blob.File] != blob.Hash)
      fail(ErrorCode::bad_bundle, prefix, blob.File,
           " does not match its hash in the manifest; build the bundle again");
    return file->second;
  };
  auto add_patched = [&](const vkkc::Variant &variant, const vkkc::ModulePatch &patch) {
    vkkc::Variant patched = patched_variant(variant, patch);
    std::vector<std::byte> &module = bundle->files[patched.Module.File];
    try {
      module = vkkc::applyEdits(add(variant.Module), patch.Edits);
    } catch (const vkkc::ManifestError &error) {
      fail(ErrorCode::bad_bundle, prefix, manifest_name, ": in the patch of ", variant.Module.File,
           ", ", error.what());
    }
    if (hashes[patched.Module.File] = vkkc::hashBytes(module);
        hashes[patched.Module.File] != patch.Hash)
      fail(ErrorCode::bad_bundle, prefix, manifest_name, ": the patch of ", variant.Module.File,
           " does not give a module with its hash; build the bundle again");
    return patched;
  };
  auto check = [&](const vkkc::Kernel &kernel, const vkkc::Variant &variant) {
    std::span module = add(variant.Module);
    if (!is_spirv(module))
      fail(ErrorCode::bad_bundle, prefix, variant.Module.File, " is not a SPIR-V module");
    if (std::string problem = module_mismatch(kernel, variant, module); !problem.empty())
      fail(ErrorCode::bad_bundle, prefix, manifest_name, " does not describe ", variant.Module.File,
           ", which ", problem, "; build the bundle again");
    if (variant.Constants)
      add(*variant.Constants);
  };
  for (vkkc::Kernel &kernel : bundle->manifest.Kernels) {
    for (vkkc::Step *step : vkkc::dispatchesOf(kernel.Steps))
      for (vkkc::Variant &variant : std::exchange(step->Variants, {})) {
        check(kernel, variant);
        if (variant.Patch)
          check(kernel, step->Variants.emplace_back(add_patched(variant, *variant.Patch)));
        step->Variants.push_back(std::move(variant));
      }
    KernelState &state = bundle->kernels.emplace_back(resolve_kernel(kernel, bundle->files));
    state.bundle = bundle.get();
    for (const vkkc::Argument &argument : kernel.Arguments)
      if (!argument.Variable.empty())
        state.variables.push_back(index_of_variable(bundle->manifest, argument.Variable));
  }
  for (const vkkc::DeviceVariable &variable : bundle->manifest.Variables)
    if (variable.Initial && std::ssize(add(*variable.Initial)) != vkkc::bytesOf(variable))
      fail(ErrorCode::bad_bundle, prefix, variable.Initial->File,
           " does not have the size of the variable '", variable.Name, "'");
  return bundle;
}

auto variants_for(const StepState &step, Backend backend) {
  return step.variants | std::views::filter([backend](const VariantState &variant) {
           return backend_of(variant.description->For) == backend;
         });
}

/// The last variant without a condition is the one that the others fall back on.
const VariantState *fallback_of(const StepState &step, Backend backend) {
  const VariantState *fallback = nullptr;
  for (const VariantState &variant : variants_for(step, backend))
    if (!variant.when)
      fallback = &variant;
  return fallback;
}

/// What the runtime uses for a Vulkan variant where the device has it.
void add_optional_features(const KernelState &kernel, const VariantState &variant,
                           std::set<std::string> &names) {
  const std::vector<std::string> &modes = variant.description->OptionalFeatures;
  names.insert(modes.begin(), modes.end());
  if (variant.uses_subgroups || variant.reads_subgroup_size || kernel.description->SubgroupSize)
    names.insert({"computeFullSubgroups", "subgroupSizeControl"});
}

} // namespace

Bundle Bundle::load(const std::filesystem::path &folder) {
  std::error_code error;
  if (!std::filesystem::is_directory(folder, error))
    fail(ErrorCode::bad_bundle, "cannot open the bundle ", text_of(folder), ": ",
         error ? error.message() : "a bundle is a folder");
  Bundle bundle;
  bundle.bundle_ = read_bundle(
      [&](const std::string &name) {
        std::uintmax_t limit = name == manifest_name ? vkkc::MaxManifestBytes : max_file_bytes;
        std::vector<std::byte> contents = read_file(folder / path_of(name), limit, error);
        if (error)
          fail(ErrorCode::bad_bundle, "cannot read ", text_of(folder / path_of(name)), ": ",
               error.message());
        return contents;
      },
      text_of(folder / ""));
  return bundle;
}

Bundle Bundle::from_memory(std::span<const BundleFile> files) {
  Bundle bundle;
  bundle.bundle_ = read_bundle(
      [&](const std::string &name) {
        auto found = std::ranges::find(files, name, &BundleFile::name);
        if (found == files.end())
          fail(ErrorCode::bad_bundle, "the bundle has no file ", name);
        return std::vector(found->bytes.begin(), found->bytes.end());
      },
      "");
  return bundle;
}

Kernel Bundle::kernel(std::string_view name) const {
  auto found = std::ranges::find(bundle_->kernels, name, &KernelState::name);
  if (found == bundle_->kernels.end())
    refuse("the bundle has no kernel '", name, "'; it has ",
           bundle_->kernels.empty()
               ? "none"
               : join(std::views::transform(bundle_->kernels, &KernelState::name), ", "));
  return Access::make_kernel({bundle_, &*found});
}

std::vector<Kernel> Bundle::kernels() const {
  std::vector<Kernel> all;
  all.reserve(bundle_->kernels.size());
  for (const KernelState &kernel : bundle_->kernels)
    all.push_back(Access::make_kernel({bundle_, &kernel}));
  return all;
}

Array Bundle::variable(const Queue &queue, std::string_view name) const {
  std::size_t index = index_of_variable(bundle_->manifest, name);
  DeviceState &device = *Access::device(queue);
  auto lock = device.lock();
  return device.variables.array(bundle_, index).on(queue);
}

const std::string &Bundle::manifest() const { return bundle_->manifest_text; }

bool Bundle::has_backend(Backend backend) const {
  for (const KernelState &kernel : bundle_->kernels)
    for (const StepState &step : kernel.steps)
      if (!variants_for(step, backend).empty())
        return true;
  return false;
}

Requirements Bundle::requirements(Backend backend) const {
  std::set<std::string> required;
  std::set<std::string> all;
  if (backend == Backend::vulkan) {
    required = {"timelineSemaphore"};
    all = {"pushDescriptor"};
  }
  bool has_device_scope = false;
  for (const KernelState &kernel : bundle_->kernels)
    for (const StepState &step : kernel.steps) {
      const VariantState *fallback = fallback_of(step, backend);
      for (const VariantState &variant : variants_for(step, backend)) {
        std::vector<std::string> features = features_of(*variant.description);
        (fallback == nullptr || &variant == fallback ? required : all)
            .insert(features.begin(), features.end());
        if (backend == Backend::vulkan) {
          add_optional_features(kernel, variant, all);
          has_device_scope = has_device_scope || uses_device_scope(variant.module);
        }
      }
    }
  // Once vulkanMemoryModel is enabled, for whatever reason, every module needs it for that scope.
  if (has_device_scope)
    (required.contains("vulkanMemoryModel") ? required : all)
        .insert("vulkanMemoryModelDeviceScope");
  Requirements result{{required.begin(), required.end()}, {}};
  std::ranges::set_difference(all, required, std::back_inserter(result.optional));
  return result;
}

} // namespace vkk
