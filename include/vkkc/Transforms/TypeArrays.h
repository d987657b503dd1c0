#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Gives each shared, private and constant root one element type, the type of its accesses where
/// they agree, and rewrites every access as whole elements or lanes. A narrow store that the device
/// cannot do changes part of a word, atomically where other invocations could touch the rest.
llvm::Error typeArrays(llvm::Function &Entry, const NativeSupport &Native);

} // namespace vkkc
