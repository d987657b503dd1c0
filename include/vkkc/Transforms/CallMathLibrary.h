#pragma once

#include "vkkc/IR/Lowering.h"
#include "vkkc/Transforms/DeviceLibrary.h"

namespace vkkc {

/// Sends to the device library each math function, division and conversion for which the device's
/// own instruction is missing or not accurate enough. Those that are left afterwards mean the
/// device's own.
void callMathLibrary(llvm::Function &Entry, const DeviceLibrary &Library, bool FastMath);

/// Tells the optimizer which of the C math functions that M declares have no effects.
void describeMathFunctions(llvm::Module &M, const DeviceLibrary &Library);

/// The C name, such as "sin", of the math function that Call calls at any precision, or "".
std::string mathFunctionName(const llvm::CallInst &Call, const DeviceLibrary &Library);

} // namespace vkkc
