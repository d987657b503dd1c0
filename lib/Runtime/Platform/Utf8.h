// The runtime's text is UTF-8, but on Windows a path takes a narrow string to be in a code page.
#pragma once

#include <filesystem>
#include <string>

namespace vkk::runtime {

inline std::filesystem::path path_of(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

inline std::string text_of(const std::filesystem::path &path) {
  std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

} // namespace vkk::runtime
