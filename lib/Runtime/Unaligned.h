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

} // namespace vkk::runtime
