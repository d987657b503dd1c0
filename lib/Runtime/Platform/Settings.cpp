#include "Platform/Settings.h"

#include "Platform/Message.h"
#include "Platform/System.h"
#include "Platform/Utf8.h"

#include <algorithm>

namespace vkk::runtime {
namespace {

std::string variable(const char *name, const char *fallback = "") {
  std::string value = os::variable(name).value_or("");
  return value.empty() ? fallback : value;
}

bool is_on(const char *name) { return variable(name, "0") != "0"; }

std::filesystem::path find_cache_folder() {
  if (std::optional<std::string> chosen = os::variable("VKK_CACHE_DIR"))
    return path_of(*chosen);
  std::filesystem::path caches = os::user_cache_folder();
  return caches.empty() ? caches : caches / "vkk";
}

void lower_to_vulkan_minimums(DeviceLimits &limits) {
  limits.max_invocations = 128;
  limits.max_workgroup_size = {128, 128, 64};
  limits.max_groups = {65535, 65535, 65535};
  limits.max_shared_bytes = 16384;
  limits.max_bindings = 4;
  limits.max_sets = 4;
  limits.max_bound_bytes = 1U << 27;
  limits.max_allocation_bytes = std::min<std::uint64_t>(limits.max_allocation_bytes, 1U << 30);
  if (limits.binding_alignment == 0)
    return;
  limits.binding_alignment = 256;
  limits.max_images = 4;
  limits.max_textures = limits.max_samplers = 16;
  limits.max_uniform_buffers = 12;
  limits.max_uniform_bytes = 16384;
}

} // namespace

Settings Settings::from_environment() {
  Settings settings;
  std::string backend = variable("VKK_BACKEND");
  if (backend == "vulkan" || backend == "opencl")
    settings.backend = backend == "vulkan" ? Backend::vulkan : Backend::opencl;
  else if (!backend.empty())
    refuse("VKK_BACKEND is '", backend, "', not vulkan or opencl");
  settings.device = variable("VKK_DEVICE");
  settings.vulkan_library = variable("VKK_VULKAN_LIBRARY", os::vulkan_loader);
  settings.opencl_library = variable("VKK_OPENCL_LIBRARY", os::opencl_loader);
  settings.cache_folder = find_cache_folder();
  settings.dump_folder = path_of(variable("VKK_DUMP_PIPELINES"));
  settings.validate = is_on("VKK_VALIDATE");
  settings.pipeline_statistics = is_on("VKK_PIPELINE_STATS");
  settings.labels = is_on("VKK_LABELS");
  settings.minimum_limits = is_on("VKK_MIN_LIMITS");
  std::string hidden = variable("VKK_HIDE_FEATURES");
  for (std::size_t start = 0; start < hidden.size();) {
    std::size_t end = std::min(hidden.find(',', start), hidden.size());
    settings.hidden_features.push_back(hidden.substr(start, end - start));
    start = end + 1;
  }
  return settings;
}

void Settings::restrict_device(DeviceInfo &info) const {
  for (const std::string &pattern : hidden_features) {
    std::erase(info.targets, pattern);
    std::erase_if(info.features, [&](const std::string &feature) {
      bool is_always_there =
          feature == "timelineSemaphore" || feature == "VK_SUBGROUP_FEATURE_BASIC_BIT";
      return !is_always_there && os::matches_pattern(pattern, feature);
    });
  }
  // It is enabled only on request, in case it costs a driver time.
  if (!pipeline_statistics)
    std::erase(info.features, "pipelineExecutableInfo");
  std::ranges::sort(info.features);
  if (!info.has("cooperativeMatrix"))
    info.matrices.clear();
  if (!info.has("cooperativeMatrix") || !info.has("cooperativeMatrixWorkgroupScope"))
    info.workgroup_matrices.clear();
  if (minimum_limits)
    lower_to_vulkan_minimums(info.limits);
}

} // namespace vkk::runtime
