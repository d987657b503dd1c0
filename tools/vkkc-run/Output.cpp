#include "Output.h"

#include "Npy.h"
#include "Platform/Utf8.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <random>

namespace vkk::run {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const std::string &name, const char *cause) {
  throw InputError("cannot write " + name + ": " + cause);
}

} // namespace

void write_stdout(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    cannot_write("to stdout", std::strerror(errno));
}

SavedFiles::~SavedFiles() {
  std::error_code ignored;
  for (const Draft &draft : drafts_)
    fs::remove(draft.path, ignored);
}

void SavedFiles::add(HostArray array, const fs::path &path) {
  std::error_code ignored;
  fs::file_status old = fs::status(path, ignored);
  bool replaces = fs::is_regular_file(old);
  fs::path written = path;
  if (replaces || !fs::exists(old)) { // A pipe or a device is written directly.
    fs::path target = replaces ? fs::canonical(path) : path;
    written = target.parent_path() / (".vkkc-run." + std::to_string(std::random_device()()) + "." +
                                      std::to_string(drafts_.size()));
    drafts_.push_back({written, target});
  }
  try {
    std::ofstream out(written, std::ios::binary);
    if (out && replaces)
      fs::permissions(written, old.permissions(), ignored);
    if (out)
      write_npy(std::move(array), out);
    if (out)
      out.close();
    if (!out)
      throw InputError(std::strerror(errno));
  } catch (const InputError &problem) {
    cannot_write(runtime::text_of(path), problem.what());
  }
}

void SavedFiles::commit() {
  for (const Draft &draft : drafts_) {
    std::error_code error;
    fs::rename(draft.path, draft.target, error);
    if (error)
      cannot_write(runtime::text_of(draft.target), error.message().c_str());
  }
  drafts_.clear();
}

} // namespace vkk::run
