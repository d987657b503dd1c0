#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Lowers the alignment that a load or store promises where its address shows the promise to be
/// false, as for a plain pointer to a member of a packed record. It needs pointers as Clang made
/// them.
void noticeMisalignment(llvm::Function &Entry, const Kernel &Description);

} // namespace vkkc
