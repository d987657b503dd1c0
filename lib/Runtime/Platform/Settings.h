// The environment variables that steer the runtime. docs/runtime.md lists them.
#pragma once

#include <vkk/runtime/device.h>

#include <filesystem>

namespace vkk::runtime {

struct Settings {
  std::optional<Backend> backend;
  std::string device;
  std::string vulkan_library, opencl_library;
  std::filesystem::path cache_folder; ///< Empty if there is no disk cache.
  std::filesystem::path dump_folder;  ///< For pipelines. Empty if none are saved.
  bool validate = false;
  bool pipeline_statistics = false;
  bool minimum_limits = false;
  bool labels = false;
  bool exports_memory = false;              ///< From DeviceOptions.
  std::vector<std::string> hidden_features; ///< Shell patterns.

  static Settings from_environment();

  /// Takes away what the settings hide, and sorts the features.
  void restrict_device(DeviceInfo &info) const;
};

} // namespace vkk::runtime
