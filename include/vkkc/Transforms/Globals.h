// The passes that give each global variable a place that a kernel has. A mutable one that no kernel
// writes is frozen: it becomes a constant.
#pragma once

#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

/// The global that stands for an invocation's heap in the device library.
inline constexpr llvm::StringLiteral HeapName = "__vkk_heap";

/// Runs the constructors of the globals that a kernel's body reaches, and of the static variables
/// in its functions. Freezes those globals, and warns of any that host code writes.
void evaluateGlobals(llvm::Function &Body, const PassContext &Context);

/// Replaces each of Context.Globals by the argument that stands for it.
void bindGlobals(llvm::Function &Entry, const PassContext &Context);

/// Makes a local variable of each `thread_local` one, of `errno` and of the heap.
void bindPrivateGlobals(llvm::Function &Entry, const PassContext &Context);

/// Makes the frozen globals that Entry may write mutable again.
void thawGlobals(llvm::Function &Entry);
/// Undoes that. It is an error if Entry is seen to write one.
llvm::Error freezeGlobals(llvm::Function &Entry);

bool isFrozen(const llvm::Value *Root);
/// For a table that is made of several frozen globals.
void markFrozenTogether(llvm::GlobalVariable &Table);
/// Such a write is a fault. Any pointer from memory could lead to one.
bool mayWriteFrozenGlobal(llvm::Function &Entry);
/// For an error or a fault.
std::string describeWriteTo(const llvm::Value &Frozen);
/// Why the value of a mutable global is not known, or "".
llvm::StringRef obstacleOf(const llvm::GlobalVariable &Variable);

} // namespace vkkc
