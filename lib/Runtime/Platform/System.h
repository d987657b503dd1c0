// All that the runtime asks of the operating system. Posix.cpp and Windows.cpp each define it.
// Text is UTF-8.
#pragma once

#include <cstddef>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>

namespace vkk::runtime::os {

extern const char *const vulkan_loader;
extern const char *const opencl_loader;

/// Null if it cannot be opened, and `problem` then says why.
void *open_library(const std::string &file, std::string &problem);
void *find_symbol(void *library, const char *name);

/// For a driver to map memory over. False if any of the addresses is taken, or is not one that a
/// process can have.
bool reserve_addresses(void *start, std::size_t bytes);
void release_addresses(void *start, std::size_t bytes);

std::optional<std::string> variable(const char *name);
/// Empty if the user has none.
std::filesystem::path user_cache_folder();
bool matches_pattern(const std::string &pattern, const std::string &text);

/// Other processes see the old file or the whole new one. The draft has the file's extension.
std::error_code replace_file(const std::filesystem::path &path,
                             std::initializer_list<std::span<const std::byte>> parts);
bool means_disk_is_full(std::error_code error);

/// False where that cannot be known.
bool is_main_thread();
/// Whether the system has stopped every other thread, as the process ends.
bool has_stopped_threads();
void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)());
/// If the handler returns true, the process ends with its status, and runs no further handler.
void on_exit(bool (*handler)());

} // namespace vkk::runtime::os
