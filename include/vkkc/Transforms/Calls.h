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

/// Where a kernel is a large program, marks its functions `minsize`, so that the inliner leaves
/// small ones to be shared too.
void shareSmallFunctions(llvm::Function &Entry, const PassContext &Context);

/// Marks a large kernel `optsize` if it allocates or has shared functions. Such code was written
/// for a CPU, and the time that a driver takes to compile it counts for more than a little speed.
void favorSize(llvm::Function &Entry, const PassContext &Context);

/// Gives the entry function one copy of each function that it still calls, and turns the calls and
/// the returns into jumps. Recursive functions keep their variables on a stack.
llvm::Error mergeCalls(llvm::Function &Entry, const PassContext &Context);

/// Joins the many paths of an `optsize` kernel a few at a time. Otherwise each case of a dispatcher
/// breaks out of one construct, and a driver's time grows with the square of their number.
void funnelJumps(llvm::Function &Entry);

} // namespace vkkc
