// Keeps compiled pipelines and tuning results between runs.
#pragma once

#include <atomic>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace vkk::runtime {

/// One file for each entry, so that processes can share a folder. It never fails: an entry that
/// cannot be written is dropped, with one warning if the disk is full, and one that is damaged or
/// has another key is a miss.
class DiskCache {
public:
  DiskCache(std::filesystem::path folder, std::string device_identity)
      : folder_(std::move(folder)), identity_(std::move(device_identity)) {}

  bool is_enabled() const { return !folder_.empty(); }
  /// Empty for a miss.
  std::vector<std::byte> load(const std::string &key) const;
  void store(const std::string &key, std::span<const std::byte> contents) const;

private:
  std::string name_of(const std::string &key) const;
  void warn_if_full(std::error_code cause) const;

  std::filesystem::path folder_;
  std::string identity_;
  mutable std::atomic<bool> has_warned_ = false;
};

} // namespace vkk::runtime
