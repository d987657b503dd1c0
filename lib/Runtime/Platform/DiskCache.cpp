#include "Platform/DiskCache.h"

#include "Platform/Files.h"
#include "Platform/System.h"
#include "Platform/Utf8.h"
#include "vkkc/Manifest/Manifest.h"

#include <algorithm>
#include <cstdio>
#include <tuple>

namespace vkk::runtime {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_folder_bytes = 512 << 20;
constexpr std::string_view suffix = ".vkk-cache";

/// An entry's first line ties its contents to its name.
std::string seal(const std::string &name, std::span<const std::byte> contents) {
  return name + " " + vkkc::hashBytes(contents) + "\n";
}

void remove_oldest(const fs::path &folder) {
  std::error_code ignored;
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> entries;
  for (fs::directory_iterator file(folder, ignored), end; file != end; file.increment(ignored)) {
    std::uintmax_t bytes = file->file_size(ignored);
    if (!ignored && file->path().extension() == suffix)
      entries.emplace_back(file->last_write_time(ignored), bytes, file->path());
  }
  std::ranges::sort(entries, std::greater());
  std::uintmax_t total = 0;
  for (const auto &[time, bytes, path] : entries) {
    total += bytes;
    if (total > max_folder_bytes)
      fs::remove(path, ignored);
  }
}

} // namespace

std::string DiskCache::name_of(const std::string &key) const {
  std::string whole_key = identity_ + "\n" + key;
  std::string hash = vkkc::hashBytes(std::as_bytes(std::span(whole_key)));
  return hash.substr(hash.find(':') + 1).append(suffix);
}

std::vector<std::byte> DiskCache::load(const std::string &key) const {
  if (!is_enabled())
    return {};
  std::string name = name_of(key);
  std::error_code ignored;
  std::vector<std::byte> file = read_file(folder_ / name, max_folder_bytes, ignored);
  std::size_t seal_bytes = seal(name, {}).size();
  if (file.size() < seal_bytes)
    return {};
  std::span contents = std::span(file).subspan(seal_bytes);
  std::string expected = seal(name, contents);
  if (!std::ranges::equal(std::span(file).first(seal_bytes), std::as_bytes(std::span(expected))))
    return {};
  return {contents.begin(), contents.end()};
}

/// A folder that is read-only is so on purpose.
void DiskCache::warn_if_full(std::error_code cause) const {
  if (os::means_disk_is_full(cause) && !has_warned_.exchange(true))
    std::fprintf(stderr, "vkk: warning: cannot write to the cache in %s: %s\n",
                 text_of(folder_).c_str(), cause.message().c_str());
}

void DiskCache::store(const std::string &key, std::span<const std::byte> contents) const {
  if (!is_enabled() || contents.empty())
    return;
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error)
    return warn_if_full(error);
  std::string name = name_of(key);
  std::string first_line = seal(name, contents);
  warn_if_full(os::replace_file(folder_ / name, {std::as_bytes(std::span(first_line)), contents}));
  // Listing the folder is slow, so one entry in sixteen does it.
  if (name.front() == '0')
    remove_oldest(folder_);
}

} // namespace vkk::runtime
