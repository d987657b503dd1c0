// Runs hand-written GLSL through the runtime, so that both sides pay the same for a launch.
#pragma once

#include <vkk/runtime.h>

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

namespace bench {

class GlslLaunch {
public:
  using PushConstants = std::array<std::uint32_t, 8>;

  /// `buffers` take bindings from 0. The workgroup size goes in specialization constants 0 to 2.
  /// `subgroup_size` is for a shader that is right only with that size.
  GlslLaunch(const std::filesystem::path& spirv, const vkk::Launch& launch,
             const std::vector<vkk::Array>& buffers, PushConstants push,
             std::optional<std::uint32_t> subgroup_size = {});

  void operator()() const;

private:
  vkk::Launch launch_;
  std::vector<vkk::Array> buffers_;
  PushConstants push_;
  vkk::Kernel kernel_;
};

} // namespace bench
