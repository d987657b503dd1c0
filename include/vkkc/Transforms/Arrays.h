// The passes that turn array statements into steps, or into loops of one invocation.
#pragma once

#include "vkkc/Manifest/Manifest.h"
#include "vkkc/Transforms/Inliner.h"
#include "vkkc/Transforms/PassContext.h"

#include <llvm/Support/Error.h>

namespace vkkc {

/// Tells the optimizer what the `vkk.array.*` functions declared in M may do.
void describeArrayBuiltins(llvm::Module &M);

/// Makes each array statement in F a loop of one invocation, with only those checks of shape and
/// overlap that can fail. Shapes that are known not to broadcast are an error.
llvm::Error keepArrayLoops(llvm::Function &F, const PassContext &Context);

/// Optimizes until the statements' operands are in registers, with broadcasting spelt out.
void simplifyStatements(llvm::Function &Entry, const PassContext &Context);

/// Leaves to the host the checks of shapes and indices that it can make, and turns the others and
/// the assertions into faults that end the kernel. Each loop then has one exit.
llvm::Error placeChecks(llvm::Function &Entry, const PassContext &Context);

/// Leaves each statement with known arrays, and no pointer in a phi.
llvm::Error splitPointers(llvm::Function &Entry, const PassContext &Context);

/// Turns the statements into Context.Steps, each a new entry function that runs once per
/// invocation, and adds the scratch buffer to the description.
llvm::Error scheduleArrays(llvm::Function &Entry, PassContext &Context);

/// Makes a step whose ids are lowered fit a device that cannot shuffle: each invocation becomes a
/// subgroup of its own.
void useSubgroupsOfOne(llvm::Function &Step);

} // namespace vkkc
