// Devices have Vulkan's optional execution modes in any combination. A bundle would need a module
// for each, so the runtime adds the modes instead.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vkk::runtime {

/// Raise it when a module gets other modes, since a cached pipeline would never match again.
inline constexpr int modes_revision = 1;

/// The module with the mode that each feature stands for. It ignores features that stand for none.
std::vector<std::uint32_t> with_execution_modes(std::span<const std::byte> module,
                                                std::string_view entry_point,
                                                std::span<const std::string> features);

} // namespace vkk::runtime
