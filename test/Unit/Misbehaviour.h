// VKK_TEST_DRIVER lists what the faulty loaders do, and is read at each call.
#pragma once

#include <cstdlib>
#include <cstring>
#include <functional>
#include <utility>

extern "C" {
/// A test finds this with `dlsym`. The next compile calls it.
inline std::function<void()> during_compile;
}

inline void note_compile() {
  if (std::function<void()> hook = std::exchange(during_compile, nullptr))
    hook();
}

inline bool wants(const char* behaviour) {
  const char* all = std::getenv("VKK_TEST_DRIVER");
  return all != nullptr && std::strstr(all, behaviour) != nullptr;
}
