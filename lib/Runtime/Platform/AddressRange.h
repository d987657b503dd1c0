// Reserves chosen addresses of the process, for a driver to map memory over.
#pragma once

#include <cstddef>
#include <sys/mman.h>

namespace vkk::runtime {

/// False if any of the addresses is taken, or is not one that a process can have.
inline bool reserve_addresses(void *start, std::size_t bytes) {
  void *given = mmap(start, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (given != start && given != MAP_FAILED)
    munmap(given, bytes);
  return given == start;
}

inline void release_addresses(void *start, std::size_t bytes) { munmap(start, bytes); }

} // namespace vkk::runtime
