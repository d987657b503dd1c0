#pragma once

#include "Output/Bundle.h"

namespace vkkc {

/// Whether Name is identifiers joined by `::`.
bool isQualifiedIdentifier(llvm::StringRef Name);

/// A C++ header that holds the bundle, and a typed launcher in Namespace for each kernel.
llvm::Expected<std::string> printHeader(const Bundle &Compiled, llvm::StringRef Namespace);

} // namespace vkkc
