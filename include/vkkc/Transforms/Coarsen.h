#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Lets each workgroup do the work of several neighbours along axis 0, so that an invocation has
/// more loads in flight. Entry must not cooperate. Unless Factor gives the number, it is chosen
/// for the kernel, and holds only for launches that still fill a large device.
void coarsen(llvm::Function &Entry, std::optional<unsigned> Factor, Variant &Form);

} // namespace vkkc
