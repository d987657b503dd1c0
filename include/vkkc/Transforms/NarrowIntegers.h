#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// For `--narrow=i64`: does the user's 64-bit arithmetic in 32 bits. It runs on Clang's own output,
/// where the flags still tell signed from unsigned. The narrowed instructions are marked, so that
/// warnOfNarrowedIntegers can name those that a kernel reaches.
void narrowIntegers(llvm::Function &F);
void warnOfNarrowedIntegers(llvm::Function &F);

} // namespace vkkc
