#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Checks that a lowered kernel holds only what both targets can print. A failure is an internal
/// error.
llvm::Error verifyLowered(llvm::Function &Entry);

/// Checks LLVM's own rules, after the stage that is named.
llvm::Error verifyWellFormed(const llvm::Function &Entry, llvm::StringRef Stage);

} // namespace vkkc
