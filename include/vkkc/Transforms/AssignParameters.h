#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Gives a place to each value that the kernel still wants from the host: in the push constants, in
/// the spill region once those are full, or in a specialization constant. It fills in that part of
/// Form.
void assignParameters(llvm::Function &Entry, const Kernel &Description, Variant &Form);

} // namespace vkkc
