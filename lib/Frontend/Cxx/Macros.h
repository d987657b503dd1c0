// What vkkc does to the macros of a source while the preprocessor runs.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace clang {
class Preprocessor;
} // namespace clang

namespace vkkc {

/// Whether a macro has a reserved name, or is a setting such as NDEBUG.
bool isMeantForLibraries(llvm::StringRef Macro);

/// Sets Clashed if a header under LibraryFolder expands one of the user's macros, as <vkk/kernel.h>
/// would after `-DN=4`. With Hide, those headers do not see the user's macros.
void watchUserMacros(clang::Preprocessor &PP, llvm::StringRef LibraryFolder, bool Hide,
                     bool &Clashed);

/// Makes Eigen align its types as it does on the host.
void alignEigenAsOnHost(clang::Preprocessor &PP);

} // namespace vkkc
