// The passes that must see Clang's output before it is optimized. They run on the whole module.
#pragma once

#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

/// Warns of a subgroup operation on the way out of a loop. Such code is not part of the loop in the
/// control-flow graph, so it runs after the loop, together with lanes that left in other
/// iterations. It needs Clang's own output, whose loops still carry their source range.
void warnOfLostLanes(llvm::Module &M);

/// Gives each call site of `vkk::shared` an array of its own, before inlining can copy the site.
void numberSharedArrays(llvm::Module &M);

/// Makes each `throw` an abort, whose message has the exception's type and text. Where a throw or
/// an abort is certain, it comes as soon as the code allocates or calls what a kernel lacks, since
/// that only builds a message.
void lowerThrows(llvm::Module &M, const PassContext &Context);

/// The abort that stands for a throw. It takes the type's name and the text, which may be null.
inline constexpr llvm::StringLiteral ThrowName = "vkk_throw";

/// Warns of each `catch` that a kernel can reach, since none ever runs.
void warnOfCatches(llvm::Function &Body);

/// Takes type information out of the virtual tables, unless some code reads it there. Every pointer
/// that is kept in memory could otherwise lead to it.
void dropTypeInformation(llvm::Module &M);

/// Passes the variable arguments of each function that has a body in an array of the caller's.
void expandVariadics(llvm::Module &M);

/// Lets execution go on after `abort` and its like, as if the failed check had passed, so that a
/// cooperating kernel still reaches its barriers.
void resumeAfterAborts(llvm::Module &M);

/// Whether F is one of the library's ways to end the program.
bool isAbort(const llvm::Function &F);

/// For `--narrow=i64`: does the user's 64-bit arithmetic in 32 bits. It runs on Clang's own output,
/// where the flags still tell signed from unsigned. The narrowed instructions are marked, so that
/// warnOfNarrowedIntegers can name those that a kernel reaches.
void narrowIntegers(llvm::Function &F);
void warnOfNarrowedIntegers(llvm::Function &F);

/// Makes integer division by zero give 0, or under `--check=divide` a fault, and `INT_MIN / -1`
/// wrap. It must run before any optimization, which would take the divisor to be other than zero.
void guardDivisions(llvm::Function &F, const PassContext &Context);

/// For `--check=bounds`: checks subscripts of C arrays before the optimizer can drop a stray access
/// as undefined behaviour.
void checkArrayIndices(llvm::Function &F);

/// Turns each coroutine into ordinary functions that share a frame, and call each other through
/// pointers in it.
void splitCoroutines(llvm::Module &M);

/// Overwrites each struct in a loop as its life starts, in a file with array statements. Otherwise
/// its padding passes from round to round, which costs an array kernel a step in each.
void forgetPadding(llvm::Module &M);

} // namespace vkkc
