// A variable that a callable captures by reference stays in memory, where the host cannot follow it
// and no other step can reach it. These give its values back to registers.
#pragma once

#include "Arrays/Graph.h"
#include "vkkc/Transforms/Optimizer.h"

#include <llvm/ADT/SetVector.h>

namespace vkkc::arrays {

/// Expands copies, and lets scalar code read each captured variable from one that nothing captures.
void forwardCapturedVariables(llvm::Function &Entry, Optimizer &Passes);

/// Puts a call of Capture before each statement whose callables can reach variables.
void recordCaptures(llvm::Function &Entry, Optimizer &Passes);

/// Adds the variables, arguments and temporaries whose addresses may be part of Word.
void findAddressesIn(llvm::Value *Word, llvm::SetVector<llvm::Value *> &Found);

/// The words of all the values that a statement describes.
Values valueWordsOf(llvm::CallInst *Statement);

} // namespace vkkc::arrays
