#include "Platform/System.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

namespace vkk::runtime::os {
namespace {

/// Only the write after a short one tells why.
bool write_all(int file, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    ssize_t written = write(file, bytes.data(), bytes.size());
    if (written <= 0)
      return false;
    bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
  return true;
}

} // namespace

const char *const vulkan_loader = "libvulkan.so.1";
const char *const opencl_loader = "libOpenCL.so.1";

void *open_library(const std::string &file, std::string &problem) {
  void *library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr)
    problem = dlerror();
  return library;
}

void *find_symbol(void *library, const char *name) { return dlsym(library, name); }

bool reserve_addresses(void *start, std::size_t bytes) {
  void *given = mmap(start, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (given != start && given != MAP_FAILED)
    munmap(given, bytes);
  return given == start;
}

void release_addresses(void *start, std::size_t bytes) { munmap(start, bytes); }

std::optional<std::string> variable(const char *name) {
  const char *value = std::getenv(name);
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

std::filesystem::path user_cache_folder() {
  if (std::string caches = variable("XDG_CACHE_HOME").value_or(""); !caches.empty())
    return caches;
  std::string home = variable("HOME").value_or("");
  return home.empty() ? "" : home + "/.cache";
}

bool matches_pattern(const std::string &pattern, const std::string &text) {
  return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

std::error_code replace_file(const std::filesystem::path &path,
                             std::initializer_list<std::span<const std::byte>> parts) {
  std::string suffix = path.extension();
  std::string draft = path.parent_path() / ("XXXXXX" + suffix);
  int file = mkostemps(draft.data(), static_cast<int>(suffix.size()), O_CLOEXEC);
  if (file < 0)
    return {errno, std::generic_category()};
  bool is_whole = std::ranges::all_of(parts, [&](auto part) { return write_all(file, part); });
  if (close(file) == 0 && is_whole && std::rename(draft.c_str(), path.c_str()) == 0)
    return {};
  std::error_code error(errno, std::generic_category());
  unlink(draft.c_str());
  return error;
}

bool means_disk_is_full(std::error_code error) {
  return error.value() == ENOSPC || error.value() == EDQUOT || error.value() == EFBIG;
}

bool is_main_thread() { return gettid() == getpid(); }

bool has_stopped_threads() { return false; }

void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  pthread_atfork(before, in_parent, in_child);
}

void on_exit(bool (*handler)()) {
  ::on_exit(
      [](int status, void *context) {
        if (reinterpret_cast<decltype(handler)>(context)()) {
          std::fflush(nullptr);
          _exit(status);
        }
      },
      reinterpret_cast<void *>(handler));
}

} // namespace vkk::runtime::os
