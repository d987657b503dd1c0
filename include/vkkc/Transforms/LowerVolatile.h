#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Makes each volatile word of buffer or shared memory a relaxed atomic, so that another
/// invocation's write is seen, as code from CUDA expects.
void lowerVolatile(llvm::Function &Entry);

} // namespace vkkc
