// What cuda.so offers. It is loaded at run time, so vkkc-bench builds and starts without CUDA.
// Every function gives null, or a message.
#pragma once

#include <cstddef>

namespace bench {

struct CudaLaunch {
  unsigned blocks[3];
  unsigned threads[3];
  void** arguments;
};

/// Each kernel and library call is exported as one of these.
using CudaEntry = const char*(const CudaLaunch&);

/// Exported as `cuda_plugin`. All work goes to one stream.
struct CudaPlugin {
  const char* compiler;
  const char* (*open)(const unsigned char* device_uuid);
  const char* (*allocate)(void** memory, std::size_t bytes);
  const char* (*release)(void* memory);
  const char* (*copy)(void* to, const void* from, std::size_t bytes);
  const char* (*fill)(void* memory, int byte, std::size_t bytes);
  const char* (*mark)(void** event);
  const char* (*release_mark)(void* event);
  /// Waits for `later`.
  const char* (*milliseconds_between)(float* time, void* earlier, void* later);
};

} // namespace bench
