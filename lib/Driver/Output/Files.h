// Writes the compiler's outputs. A failure, such as a full disk, is an error that names the file.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

namespace vkkc {

/// Whether Path is `-`, a device or a pipe.
bool isStream(const std::string &Path);

llvm::Error writeInPlace(const std::string &Path, llvm::StringRef Bytes);

/// Makes missing folders. Replaces the file all at once, and only if BeforeReplacing succeeds.
llvm::Error replaceFile(const std::string &Path, llvm::StringRef Bytes,
                        llvm::function_ref<llvm::Error()> BeforeReplacing);

/// Says whether all that was printed has been written.
llvm::Error finishStandardOutput();

} // namespace vkkc
