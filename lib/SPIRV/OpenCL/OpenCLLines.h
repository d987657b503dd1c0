#pragma once

#include <llvm/IR/Function.h>

namespace vkkc {

/// Replaces the debug information of Entry, whose body is about to move into Kernel, with the
/// user's line for each instruction. The translator prints those as OpLine.
void moveLines(llvm::Function &Entry, llvm::Function &Kernel);

} // namespace vkkc
