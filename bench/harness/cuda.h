// The CUDA side of the card that Vulkan runs on.
#pragma once

#include "cuda/plugin.h"

#include <vkk/runtime.h>

namespace bench {

class Cuda {
public:
  /// Throws if the plugin does not load, or CUDA does not have this very card.
  Cuda(const std::filesystem::path& plugin, const vkk::Device& device);

  std::string compiler() const { return plugin_->compiler; }

  std::shared_ptr<void> allocate(std::size_t bytes) const;
  void copy(void* to, const void* from, std::size_t bytes) const;
  void fill(void* memory, int byte, std::size_t bytes) const;

  std::function<void(const CudaLaunch&)> entry(const std::string& name) const;

  std::shared_ptr<void> mark() const;
  double seconds_between(const std::shared_ptr<void>& earlier,
                         const std::shared_ptr<void>& later) const;

private:
  void* symbol(const std::string& name) const;

  void* library_;
  const CudaPlugin* plugin_;
};

} // namespace bench
