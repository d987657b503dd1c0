#pragma once

#include "Arrays/Graph.h"
#include "Arrays/HostValues.h"
#include "vkkc/Transforms/Inliner.h"

namespace vkkc::arrays {

/// Finds the statements of an optimized kernel, counting each access to a buffer from scalar code
/// as one. Whatever cannot be scheduled is an error at its line.
llvm::Error readProgram(llvm::Function &Entry, Kernel &Description, HostValues &Host,
                        Inliner &Calls, Optimizer &Passes, Program &Into);

} // namespace vkkc::arrays
