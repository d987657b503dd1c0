// The passes that turn array statements into steps, or into loops of one invocation.
#pragma once

#include "vkkc/Manifest/Manifest.h"
#include "vkkc/Transforms/Inliner.h"

#include <llvm/Support/Error.h>

namespace vkkc {

/// Tells the optimizer what the `vkk.array.*` functions declared in M may do.
void describeArrayBuiltins(llvm::Module &M);

/// Makes each array statement in F a loop of one invocation, with only those checks of shape and
/// overlap that can fail. Shapes that are known not to broadcast are an error.
llvm::Error keepArrayLoops(llvm::Function &F, Inliner &Calls, Optimizer &Passes);

/// One dispatch of an array kernel.
struct ArrayStep {
  llvm::Function *Entry = nullptr;
  std::optional<Expression> When;
  Expression WorkgroupSize;
  std::array<Expression, 2> Groups;
  /// What it does, when, and why it is a step of its own.
  std::string Explanation;
};

/// Turns the array statements of a flattened kernel into steps, each a new entry function that
/// runs once per invocation. Adds the preconditions and the scratch buffer to Description.
llvm::Expected<std::vector<ArrayStep>> scheduleArrays(llvm::Function &Entry, Kernel &Description,
                                                      Inliner &Calls, Optimizer &Passes);

/// Makes a step whose ids are lowered fit a device that cannot shuffle: each invocation becomes a
/// subgroup of its own.
void useSubgroupsOfOne(llvm::Function &Step);

} // namespace vkkc
