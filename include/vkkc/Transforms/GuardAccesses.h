#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Keeps each access inside its root. With Report a stray or misaligned one is a fault; without, a
/// stray one is only skipped, which is for an invocation that goes on after a fault.
void guardAccesses(llvm::Function &Entry, const Kernel &Description, bool Report,
                   bool UsesAliasIds);

} // namespace vkkc
