// Reads a value from bytes at any address.
#pragma once

#include <cstddef>
#include <cstring>

namespace vkk::runtime {

template <class T> T load(const std::byte *bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// Kernels take a bool to be 0 or 1, but NumPy and C take any byte except 0 for true.
inline std::byte as_bool(std::byte byte) { return byte == std::byte{0} ? byte : std::byte{1}; }

} // namespace vkk::runtime
