#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// A driver workaround, for a structurized function. lavapipe can crash where it reuses, after a
/// loop or scope, a descriptor that it first loaded inside. So the kernel starts by asking the
/// length of each buffer that it first uses in one, for a test that never holds.
void touchBuffersFirst(llvm::Function &Entry);

} // namespace vkkc
