#pragma once

#include "Arrays/HostValues.h"

namespace vkkc::arrays {

/// Refuses a launch unless Holds, with a message that names the line of At.
void require(Kernel &Description, const HostInteger &Holds, const llvm::Instruction &At,
             const llvm::Twine &Problem);

/// Leaves to the host the broadcasting of shapes, and those of the headers' other checks that it
/// can make. One that always fails is an error.
llvm::Error checkShapes(llvm::Function &Entry, Kernel &Description, HostValues &Host);

llvm::Error unknownShapeError(const llvm::Instruction &At);

} // namespace vkkc::arrays
