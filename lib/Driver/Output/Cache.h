#pragma once

#include "Output/Bundle.h"
#include "vkkc/Driver/Driver.h"

namespace vkkc {

/// The place in `--cache-dir` of the bundle that some parsed sources compile to.
///
/// The key is what Clang made of the sources, so no change of headers or search paths can be
/// missed; a hit saves all that comes after Clang.
class CacheEntry {
public:
  /// Tools are the files of the programs and libraries that take part.
  CacheEntry(const Invocation &Job, llvm::ArrayRef<TranslationUnit> Units,
             llvm::ArrayRef<std::string> Tools);

  /// Nothing if the entry is absent or damaged.
  std::optional<Bundle> load() const;
  /// A failure is only a warning.
  void store(const Bundle &Compiled) const;

private:
  std::string Folder;
};

} // namespace vkkc
