#pragma once

#include "vkkc/Manifest/Manifest.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <map>

namespace vkkc {

/// A bundle in memory.
class Bundle {
public:
  /// Checks each file against its hash.
  static llvm::Expected<Bundle> read(const std::string &Folder);

  /// Bytes that the bundle already has keep their file. Others get another name if Name is taken.
  Blob add(std::string Name, llvm::StringRef Bytes);

  /// Takes the kernels of Other, with their files and their listing.
  void append(Bundle Other);

  /// The name and the bytes of each file but the manifest.
  auto files() const { return llvm::make_second_range(Files); }

  /// Replaces the bundle at Folder all at once, or not at all. It refuses any other folder or file.
  llvm::Error write(const std::string &Folder) const;

  Manifest Contents;
  /// What `--emit` and `--explain` print.
  std::string Listing, Explanation;

private:
  /// By the name in lower case, as some file systems compare it.
  std::map<std::string, std::pair<std::string, std::string>> Files;
  std::map<std::string, std::string> NamesByHash;
};

} // namespace vkkc
