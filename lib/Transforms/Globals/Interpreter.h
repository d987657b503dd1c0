// Runs initializers at compile time. On success the globals that they wrote have new initial
// values, and what they allocated has become globals too. On failure nothing has changed, and the
// error says what stood in the way, as in "it calls 'getenv'".
#pragma once

#include "vkkc/Transforms/Optimizer.h"

#include <llvm/IR/GlobalVariable.h>
#include <llvm/Support/Error.h>

namespace vkkc {

/// F has no parameters.
llvm::Error evaluateCall(llvm::Function &F, Optimizer &Passes);

/// From the middle of a function, up to the store to Guard.
llvm::Error evaluateUntilSet(llvm::BasicBlock &Start, llvm::GlobalVariable &Guard,
                             Optimizer &Passes);

/// The host's result of a function of <cmath> whose operands and result are all numbers, or null.
llvm::Constant *evaluateMath(llvm::StringRef Name, llvm::ArrayRef<llvm::Constant *> Operands,
                             llvm::Type *Result);

} // namespace vkkc
