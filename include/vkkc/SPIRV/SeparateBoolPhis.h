#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// NVIDIA's driver can crash on a bool phi whose operand is another phi of the same block, as when
/// a loop passes a flag on to its next iteration. This puts an instruction between the two.
void separateBoolPhis(llvm::Function &Entry);

} // namespace vkkc
