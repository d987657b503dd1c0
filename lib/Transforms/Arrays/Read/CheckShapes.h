#pragma once

#include "vkkc/IR/HostTranslator.h"

namespace vkkc::arrays {

/// Refuses a launch unless Holds, with a message that names the line of At.
void require(Kernel &Description, const Expression &Holds, const llvm::Instruction &At,
             const llvm::Twine &Problem);

/// Leaves to the host the broadcasting of shapes, and those of the headers' other checks that it
/// can make. One that always fails is an error.
llvm::Error checkShapes(llvm::Function &Entry, Kernel &Description, HostTranslator &Host);

llvm::Error unknownShapeError(const llvm::Instruction &At);

} // namespace vkkc::arrays
