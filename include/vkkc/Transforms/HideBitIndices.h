#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// A driver workaround. NVIDIA's compiler picks the wrong element of a private array where it can
/// see that a part of the index is a single bit, so such a part has a zero from the host added to
/// it.
void hideBitIndices(llvm::Function &Entry);

} // namespace vkkc
