#include "Platform/System.h"

#include "Platform/Utf8.h"

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <fstream>

#include <windows.h>

#include <shlwapi.h>

extern "C" __declspec(dllimport) BOOLEAN NTAPI RtlDllShutdownInProgress();

namespace vkk::runtime::os {

const char *const vulkan_loader = "vulkan-1.dll";
const char *const opencl_loader = "OpenCL.dll";

void *open_library(const std::string &file, std::string &problem) {
  // The current folder is not searched, since anyone may have put a library there.
  std::filesystem::path path = path_of(file).make_preferred();
  HMODULE library = LoadLibraryExW(path.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  if (library == nullptr) {
    auto cause = static_cast<int>(GetLastError());
    problem = file + ": " + std::system_category().message(cause);
  }
  return library;
}

void *find_symbol(void *library, const char *name) {
  return reinterpret_cast<void *>(GetProcAddress(static_cast<HMODULE>(library), name));
}

/// Windows maps nothing over addresses that are reserved.
bool reserve_addresses(void * /*start*/, std::size_t /*bytes*/) { return false; }

void release_addresses(void * /*start*/, std::size_t /*bytes*/) {}

std::optional<std::string> variable(const char *name) {
  std::filesystem::path wide_name = name;
  DWORD room = GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0);
  if (room == 0)
    return std::nullopt;
  std::wstring value(room, L'\0');
  value.resize(GetEnvironmentVariableW(wide_name.c_str(), value.data(), room));
  return text_of(value);
}

std::filesystem::path user_cache_folder() { return path_of(variable("LOCALAPPDATA").value_or("")); }

bool matches_pattern(const std::string &pattern, const std::string &text) {
  return PathMatchSpecA(text.c_str(), pattern.c_str()) != FALSE;
}

std::error_code replace_file(const std::filesystem::path &path,
                             std::initializer_list<std::span<const std::byte>> parts) {
  // No other thread of any process has this number.
  std::filesystem::path draft = path.parent_path() / std::to_string(GetCurrentThreadId());
  draft += path.extension();
  std::ofstream out(draft, std::ios::binary);
  for (std::span<const std::byte> part : parts)
    out.write(reinterpret_cast<const char *>(part.data()), std::ssize(part));
  out.close();
  std::error_code error;
  if (out)
    std::filesystem::rename(draft, path, error);
  else
    error.assign(errno, std::generic_category());
  if (std::error_code ignored; error)
    std::filesystem::remove(draft, ignored);
  return error;
}

bool means_disk_is_full(std::error_code error) { return error == std::errc::no_space_on_device; }

bool is_main_thread() { return false; }

/// The exit handlers of a DLL run after that, and those of a program before.
bool has_stopped_threads() { return RtlDllShutdownInProgress() != FALSE; }

/// No process forks here.
void on_fork(void (* /*before*/)(), void (* /*in_parent*/)(), void (* /*in_child*/)()) {}

/// Only the child of a fork ends early.
void on_exit(bool (*handler)()) {
  static std::atomic<bool (*)()> latest;
  latest = handler;
  std::atexit([] { latest.load()(); });
}

} // namespace vkk::runtime::os
