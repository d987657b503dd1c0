// Buffers pass between the fuzzer's processes as files of raw elements.
#pragma once

#include <filesystem>
#include <fstream>
#include <vector>

template <class T> std::vector<T> read_buffer(const std::filesystem::path& path) {
  std::vector<T> elements(std::filesystem::file_size(path) / sizeof(T));
  std::ifstream file(path, std::ios::binary);
  file.exceptions(std::ios::failbit);
  file.read(reinterpret_cast<char*>(elements.data()), elements.size() * sizeof(T));
  return elements;
}

template <class T>
void write_buffer(const std::filesystem::path& path, const std::vector<T>& elements) {
  std::ofstream file(path, std::ios::binary);
  file.exceptions(std::ios::failbit);
  file.write(reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(T));
}
