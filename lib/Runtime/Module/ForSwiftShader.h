// Works around SwiftShader's fault with loops that lanes leave in different rounds.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace vkk::runtime {

std::vector<std::uint32_t> adapted_to_swiftshader(std::span<const std::byte> module);

} // namespace vkk::runtime
