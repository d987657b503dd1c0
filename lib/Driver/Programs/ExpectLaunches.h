#pragma once

#include <llvm/IR/Module.h>

namespace vkkc {

/// Adds a constructor that tells the runtime which kernels the host code launches, and in which
/// blocks, so that it can compile their pipelines while the program starts.
void expectLaunches(llvm::Module &Host);

} // namespace vkkc
