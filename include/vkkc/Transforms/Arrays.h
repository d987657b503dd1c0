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

/// Makes each subscript in an array kernel's scalar code a condition of the launch.
void boundArrayIndices(llvm::Function &Entry, const PassContext &Context);

/// Leaves the statements in a straight line, where their loops have constant counts.
void straightenStatements(llvm::Function &Entry, const PassContext &Context);

/// Leaves the broadcasting of shapes to the host, as preconditions.
llvm::Error checkArrayShapes(llvm::Function &Entry, const PassContext &Context);

/// Turns the statements into Context.Steps, each a new entry function that runs once per
/// invocation, and adds the scratch buffer to the description.
llvm::Error scheduleArrays(llvm::Function &Entry, PassContext &Context);

/// Makes a step whose ids are lowered fit a device that cannot shuffle: each invocation becomes a
/// subgroup of its own.
void useSubgroupsOfOne(llvm::Function &Step);

} // namespace vkkc
