// VKK_TEST_DRIVER lists what the faulty loaders do, and is read at each call.
#pragma once

#include <cstdlib>
#include <cstring>

inline bool wants(const char* behaviour) {
  const char* all = std::getenv("VKK_TEST_DRIVER");
  return all != nullptr && std::strstr(all, behaviour) != nullptr;
}
