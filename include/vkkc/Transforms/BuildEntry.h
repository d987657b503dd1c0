#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Makes the kernel's entry function, which takes only the buffers, builds the other arguments from
/// launch parameters and calls the body. It gives each value its place and each `spec` its id.
llvm::Function *buildEntry(llvm::Function &Body, Kernel &Description);

/// The last word of the push constants is kept for the position of the spill region.
inline constexpr unsigned PushBytesForValues = MaxPushConstantBytes - 4;

/// Ids below this are the workgroup size.
inline constexpr unsigned FirstArgumentSpecId = 3;

} // namespace vkkc
