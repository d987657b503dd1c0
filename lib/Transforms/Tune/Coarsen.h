// What later passes need to know about a coarsened kernel.
#pragma once

#include <llvm/Analysis/LoopInfo.h>

namespace vkkc {

/// If Inner is in the form of a coarsened kernel that does one workgroup's work at a time, the
/// number of workgroups for the launch, and otherwise null.
llvm::Value *factorOfPlainForm(const llvm::Loop &Inner);

} // namespace vkkc
