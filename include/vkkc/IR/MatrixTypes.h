#pragma once

#include "vkkc/IR/Lowering.h"
#include <llvm/ADT/DenseMap.h>

namespace vkkc {

/// Finds the cooperative matrix type, as its code, of each value that holds a matrix handle and of
/// each private array that holds them. It is an error to use a handle as anything else.
llvm::Expected<llvm::DenseMap<const llvm::Value *, int>> inferMatrixTypes(llvm::Function &Entry);

} // namespace vkkc
