#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Leaves only atomics that the device has: the other float ones become compare-exchange loops on
/// their bits, and those on private or constant memory become plain accesses.
void lowerAtomics(llvm::Function &Entry, const NativeSupport &Native);

} // namespace vkkc
