// The passes that leave a kernel with no call of a function.
#pragma once

#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

/// Inlines every call that is not recursive, unless the copies of large functions would pass the
/// limit. The calls of those are then left.
llvm::Error inlineWhatPays(llvm::Function &Entry, const PassContext &Context);

/// Keeps the class of each virtual call, which Clang gives as a test, in a form that costs nothing.
void noteVirtualCalls(llvm::Function &F);

/// Turns each call through a pointer into a choice among direct calls, where the functions that it
/// can reach are known, and inlines those.
llvm::Error resolveIndirectCalls(llvm::Function &Entry, const PassContext &Context);

/// Gives the entry function one copy of each function that it still calls, and turns the calls and
/// the returns into jumps. Recursive functions keep their variables on a stack.
llvm::Error mergeCalls(llvm::Function &Entry, const PassContext &Context);

} // namespace vkkc
