#pragma once

#include "Arrays/Graph.h"
#include "vkkc/IR/HostTranslator.h"
#include "vkkc/Transforms/PassContext.h"

namespace vkkc::arrays {

/// Finds the statements of a simplified kernel. Whatever cannot be scheduled is an error at its
/// line.
llvm::Error readProgram(llvm::Function &Entry, const PassContext &Context, HostTranslator &Host,
                        Program &Into);

} // namespace vkkc::arrays
