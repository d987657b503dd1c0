#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace vkk::runtime {

/// Keeps a module clear of two faults of lavapipe, at a price that no other driver should pay.
std::vector<std::uint32_t> adapted_to_lavapipe(std::span<const std::byte> module);

} // namespace vkk::runtime
