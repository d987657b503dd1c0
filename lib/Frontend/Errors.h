#pragma once

#include <clang/Basic/Diagnostic.h>

namespace vkkc {

inline void reportError(clang::DiagnosticsEngine &Diagnostics, clang::SourceLocation Where,
                        const llvm::Twine &Message) {
  Diagnostics.Report(Where, Diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
      << Message.str();
}

} // namespace vkkc
