#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Computes integers of every width in 32-bit words, or in one 64-bit value where Native allows it.
/// Bytes and 16-bit values remain only between memory and a word.
void legalizeIntegers(llvm::Function &Entry, const NativeSupport &Native);

} // namespace vkkc
