#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Moves large constant tables into the service buffer, since a driver may copy one that is in the
/// module for every invocation. So too a table with a signaling NaN, which a driver may quiet.
/// Returns the bytes that the host must put there.
std::string placeConstants(llvm::Function &Entry);

} // namespace vkkc
