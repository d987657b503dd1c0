// Tells a slip of the user's from an error that more of the library's headers might cure.
#pragma once

#include "vkkc/Frontend/Frontend.h"

#include <clang/Basic/Diagnostic.h>

namespace vkkc {

/// If the error is about a name that is unknown or about missing punctuation, the word that it
/// turns on, which may be empty.
std::optional<std::string> suspectWord(const clang::Diagnostic &Error);

/// Whether a header of the standard library may declare it.
bool isLibraryWord(llvm::StringRef Word, const FrontendOptions &Frontend);

} // namespace vkkc
