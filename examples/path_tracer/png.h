#pragma once

#include <zlib.h>

#include <cstdint>
#include <fstream>
#include <span>
#include <stdexcept>
#include <string>

/// Writes rows of 8-bit red, green and blue.
inline void write_png(const std::string& path, std::span<const std::byte> pixels, int width,
                      int height) {
  auto big_endian = [](std::uint32_t n) {
    return std::string{char(n >> 24), char(n >> 16), char(n >> 8), char(n)};
  };
  auto bytes = [](std::string& text) { return reinterpret_cast<Bytef*>(text.data()); };
  auto chunk = [&](std::string named) {
    return big_endian(named.size() - 4) + named + big_endian(crc32(0, bytes(named), named.size()));
  };

  // Each row starts with its filter, 0.
  std::string rows;
  for (int y = 0; y < height; ++y)
    rows.append(1, 0).append(reinterpret_cast<const char*>(&pixels[3 * width * y]), 3 * width);
  uLongf size = compressBound(rows.size());
  std::string packed(size, 0);
  if (compress(bytes(packed), &size, bytes(rows), rows.size()) != Z_OK)
    throw std::runtime_error("cannot compress the picture");

  std::ofstream file(path, std::ios::binary);
  file << "\x89PNG\r\n\x1a\n"
       << chunk("IHDR" + big_endian(width) + big_endian(height) + std::string{8, 2, 0, 0, 0})
       << chunk("IDAT" + packed.substr(0, size)) << chunk("IEND");
  if (!file.flush())
    throw std::runtime_error("cannot write " + path);
}
