#pragma once

#include <llvm/Support/Error.h>

#include <string>

namespace vkkc {

/// The files that ship with vkkc. They are found from the running program, so an install can move.
class Resources {
public:
  /// ProgramName is `argv[0]`.
  explicit Resources(const char *ProgramName);

  const std::string &program() const { return Program; }
  std::string deviceLibrary() const { return Folder + "/device-library.bc"; }
  const std::string &folder() const { return Folder; }
  llvm::Expected<std::string> findTranslator() const;

private:
  std::string Program;
  std::string ProgramFolder;
  std::string Folder;
};

} // namespace vkkc
