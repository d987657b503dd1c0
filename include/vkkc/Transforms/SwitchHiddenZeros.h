// Makes each hidden zero a product with a driver's switch, so that other drivers see a constant.
#pragma once

#include "vkkc/Manifest/DriverSwitches.h"

#include <llvm/IR/IRBuilder.h>

namespace vkkc {

llvm::Value *emitZeroHiddenFrom(llvm::IRBuilderBase &B, DriverSwitch Driver);

/// Every zero that names no driver is hidden from NVIDIA's.
void switchHiddenZeros(llvm::Function &Entry);

} // namespace vkkc
