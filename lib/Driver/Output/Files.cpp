#include "Output/Files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

using namespace llvm;

namespace vkkc {
namespace {

Error cannotWrite(const std::string &Path, const std::string &Reason) {
  return createStringError("cannot write '" + Path + "': " + Reason);
}

/// A stream that is destroyed with an error ends the process.
std::error_code takeError(raw_fd_ostream &Out) {
  Out.flush();
  std::error_code Reason = Out.error();
  Out.clear_error();
  return Reason;
}

} // namespace

bool isStream(const std::string &Path) {
  bool IsOther = false;
  return Path == "-" || (!sys::fs::is_other(Path, IsOther) && IsOther);
}

Error writeInPlace(const std::string &Path, StringRef Bytes) {
  std::error_code Reason;
  raw_fd_ostream Out(Path, Reason);
  if (!Reason) {
    Out << Bytes;
    // Some file systems say only now that they are full.
    if (Path != "-")
      Out.close();
    Reason = takeError(Out);
  }
  return Reason ? cannotWrite(Path, Reason.message()) : Error::success();
}

Error replaceFile(const std::string &Path, StringRef Bytes, function_ref<Error()> BeforeReplacing) {
  if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path))
    return cannotWrite(Path, "it is not a regular file");
  if (StringRef Folder = sys::path::parent_path(Path); !Folder.empty())
    if (std::error_code Reason = sys::fs::create_directories(Folder, true, sys::fs::all_all))
      return cannotWrite(Path, Reason.message());
  Expected<sys::fs::TempFile> Staged = sys::fs::TempFile::create(Path + ".vkkc-%%%%%%%%");
  if (!Staged)
    return cannotWrite(Path, toString(Staged.takeError()));
  raw_fd_ostream Out(Staged->FD, /*shouldClose=*/false);
  Out << Bytes;
  std::error_code Reason = takeError(Out);
  if (Error Failed = Reason ? cannotWrite(Path, Reason.message()) : BeforeReplacing())
    return joinErrors(std::move(Failed), Staged->discard());
  if (Error Failed = Staged->keep(Path))
    return cannotWrite(Path, toString(std::move(Failed)));
  return Error::success();
}

Error finishStandardOutput() {
  if (std::error_code Reason = takeError(outs()))
    return createStringError("cannot write to standard output: " + Reason.message());
  return Error::success();
}

} // namespace vkkc
