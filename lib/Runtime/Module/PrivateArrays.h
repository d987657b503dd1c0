#pragma once

#include <cstdint>
#include <span>

namespace vkk::runtime {

/// The bytes of an invocation's own arrays, but for those that a specialization constant sizes.
std::uint64_t private_array_bytes(std::span<const std::byte> module);

} // namespace vkk::runtime
