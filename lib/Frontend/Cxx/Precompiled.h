#pragma once

#include "Cxx/Preamble.h"
#include "vkkc/Frontend/Frontend.h"

namespace vkkc {

/// Decides whether a source means the same with one of the precompiled headers read before it. Each
/// holds a set of library headers, so the source must include all of those before anything else.
class PrecompiledHeaders {
public:
  PrecompiledHeaders(const std::string &Path, const FrontendOptions &Frontend,
                     const CompileOptions &Options);

  /// Clang's, for the largest that the source's #includes and the flags allow; or none.
  std::vector<std::string> arguments() const;

  // Only a parse tells which files these must look at.

  /// Whether a user's folder has a header that would have been found in place of one of them.
  bool isShadowed(llvm::ArrayRef<std::string> Dependencies) const;
  /// Whether one of them has the name of a macro that the user defines before it.
  bool namesUserMacro(llvm::ArrayRef<std::string> Dependencies) const;

  /// Whether File is there only for the sake of precompiling.
  bool owns(llvm::StringRef File) const { return File.starts_with(Folder + "/"); }

private:
  /// As an #include would write it, or "" if File does not ship with vkkc.
  llvm::StringRef libraryName(llvm::StringRef File) const;

  std::string ResourceFolder, Folder;
  bool SetsAssertions = false;
  std::vector<std::string> UserFolders, LibraryFolders, FlagMacros;
  Preamble Start;
};

} // namespace vkkc
