#pragma once

#include <llvm/Support/Error.h>

#include <set>

namespace vkkc {

/// Writes the rule, for Make and Ninja, that Target depends on those files.
llvm::Error writeDepfile(const std::string &Path, llvm::StringRef Target,
                         const std::set<std::string> &Dependencies);

} // namespace vkkc
