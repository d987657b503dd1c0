#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// NVIDIA's driver turns a 64-bit sum with a shifted, sign-extended word into a signed
/// multiply-add, whose factor is negative if the shift is by 31. This mixes a hidden zero into a
/// value that may be shifted that far.
void hideSignedShifts(llvm::Function &Entry);

} // namespace vkkc
