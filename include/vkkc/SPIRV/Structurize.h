#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Rewires a reducible function with two-way branches into SPIR-V's structured control flow,
/// without copying a block. It marks each construct's header with a merge builtin, and orders the
/// blocks.
llvm::Error structurize(llvm::Function &Entry, const VariantPlan &Plan);

} // namespace vkkc
