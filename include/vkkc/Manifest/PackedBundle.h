// A bundle's files as one run of bytes, which vkkcc embeds in a program.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vkkc {

/// From each file's name to its bytes. The result holds its own length, and needs no alignment.
std::string packBundle(const std::map<std::string, std::string> &Files);

struct PackedFile {
  std::string_view Name;
  std::span<const std::byte> Bytes;
};

/// The files refer to the pack. Throws ManifestError if it was not made by packBundle.
std::vector<PackedFile> unpackBundle(const void *Pack);

} // namespace vkkc
