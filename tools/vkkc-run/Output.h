// Writes to stdout and to files. A failure throws, with its cause.
#pragma once

#include "HostArray.h"

#include <filesystem>

namespace vkk::run {

void write_stdout(std::string_view text);

/// Replaces files only once all are written, so that a full disk leaves the old ones as they were.
class SavedFiles {
public:
  SavedFiles() = default;
  SavedFiles(const SavedFiles &) = delete;
  SavedFiles &operator=(const SavedFiles &) = delete;
  ~SavedFiles();

  void add(HostArray array, const std::filesystem::path &path);
  void commit();

private:
  struct Draft {
    std::filesystem::path path, target;
  };
  std::vector<Draft> drafts_;
};

} // namespace vkk::run
