#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Mesa 25 turns a choice between 1 and -0, or between -1 and 0, into a conversion of the
/// condition, whose zero has the other sign. This builds the 1 or -1 with a hidden zero.
void hideUnitChoices(llvm::Function &Entry);

} // namespace vkkc
