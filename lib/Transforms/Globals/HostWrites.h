#pragma once

#include "vkkc/Transforms/Optimizer.h"

#include <llvm/IR/GlobalVariable.h>

namespace vkkc {

/// An instruction of a function that Counts holds for, which may write Variable or what it owns,
/// itself or through its calls; or null.
llvm::Instruction *findWrite(llvm::GlobalVariable &Variable, Optimizer &Passes,
                             llvm::function_ref<bool(llvm::Function &)> Counts);

} // namespace vkkc
