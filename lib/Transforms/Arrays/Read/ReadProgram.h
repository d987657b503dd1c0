#pragma once

#include "Arrays/Graph.h"
#include "vkkc/IR/HostTranslator.h"
#include "vkkc/Transforms/PassContext.h"

namespace vkkc::arrays {

/// Finds the statements of an optimized kernel, counting each access to a buffer from scalar code
/// as one. Whatever cannot be scheduled is an error at its line.
llvm::Error readProgram(llvm::Function &Entry, const PassContext &Context, HostTranslator &Host,
                        Program &Into);

} // namespace vkkc::arrays
