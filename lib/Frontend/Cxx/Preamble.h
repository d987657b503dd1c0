#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringSet.h>

#include <string>

namespace vkkc {

/// What a source does before its first declaration or condition, through the user's headers too.
struct Preamble {
  /// Of those that ship with vkkc, as they are written between `<` and `>`.
  llvm::StringSet<> LibraryHeaders;
  /// Those that it defines before the last of these headers.
  std::vector<std::string> Macros;
};

/// UserFolders are searched in order, and before LibraryFolders.
Preamble readPreamble(const std::string &Path, llvm::ArrayRef<std::string> UserFolders,
                      llvm::ArrayRef<std::string> LibraryFolders);

/// The path of Name in the first of Folders that has such a file, or "".
std::string findHeader(llvm::StringRef Name, llvm::ArrayRef<std::string> Folders);

/// Text's words and punctuation, a list for each line, until Visit returns false. Text ends in NUL.
void forEachLine(llvm::StringRef Text,
                 llvm::function_ref<bool(llvm::ArrayRef<llvm::StringRef>)> Visit);

/// Outside comments and strings. Text ends in NUL.
bool hasWord(llvm::StringRef Text, llvm::StringRef Word);

} // namespace vkkc
