#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Splits vector, struct and array values into their scalars. Wide accesses are formed again later,
/// from addresses.
llvm::Error scalarize(llvm::Function &Entry);

} // namespace vkkc
