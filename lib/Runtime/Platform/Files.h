// Reads whole files.
#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <vector>

namespace vkk::runtime {

/// Sets `error`, and returns nothing, if the file cannot be read or has more than `max_bytes`.
inline std::vector<std::byte> read_file(const std::filesystem::path &path, std::uintmax_t max_bytes,
                                        std::error_code &error) {
  std::uintmax_t bytes = std::filesystem::file_size(path, error);
  if (!error && bytes > max_bytes)
    error = std::make_error_code(std::errc::file_too_large);
  if (error || bytes == 0)
    return {};
  std::vector<std::byte> contents(bytes);
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    error.assign(errno, std::generic_category());
    return {};
  }
  if (!file.read(reinterpret_cast<char *>(contents.data()), std::ssize(contents))) {
    error = std::make_error_code(std::errc::io_error);
    contents.clear();
  }
  return contents;
}

} // namespace vkk::runtime
