#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Expands the divisions and float conversions of integers that are wider than the device's, into
/// operations that legalizeIntegers can split into words. So it does with every 64-bit division by
/// a variable.
llvm::Error expandWideOperations(llvm::Function &Entry, const NativeSupport &Native);

} // namespace vkkc
