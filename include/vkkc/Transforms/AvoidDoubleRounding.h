#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// A driver workaround: lavapipe's Trunc and RoundEven give wrong results for doubles, so they are
/// written with Floor and exact additions.
void avoidDoubleRounding(llvm::Function &Entry);

} // namespace vkkc
