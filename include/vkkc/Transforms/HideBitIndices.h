#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// A driver workaround. NVIDIA's compiler picks the wrong element of an array where it can see that
/// a part of the index is a single bit times a constant. Such a product becomes a mask, and it and
/// any other bit in a private array's index have a zero from the host added.
void hideBitIndices(llvm::Function &Entry);

} // namespace vkkc
