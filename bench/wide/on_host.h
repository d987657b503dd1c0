// The suite on the CPU, which gives answers that owe nothing to vkkc.
#pragma once

#include "cuda_in_threads.h"

#include <chrono>
#include <cstring>

namespace platform {

inline void* allocate(size_t bytes) { return operator new(bytes); }
inline void release(void* memory) { operator delete(memory); }
inline void clear(void* memory, size_t bytes) { std::memset(memory, 0, bytes); }
inline void upload(void* to, const void* from, size_t bytes) { std::memcpy(to, from, bytes); }
inline void download(void* to, void* from, size_t bytes) { std::memcpy(to, from, bytes); }

template <class... Parameters>
void launch(const char* /*name*/, void (*kernel)(Parameters...), dim3 grid, dim3 block,
            Parameters... arguments) {
  run_on_host(grid, block, [&] { kernel(arguments...); });
}

using Mark = std::chrono::steady_clock::time_point;

inline Mark mark() { return std::chrono::steady_clock::now(); }

inline double milliseconds_between(Mark start, Mark stop) {
  return std::chrono::duration<double, std::milli>(stop - start).count();
}

} // namespace platform
