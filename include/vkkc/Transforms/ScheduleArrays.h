#pragma once

#include "vkkc/Manifest/Manifest.h"
#include "vkkc/Transforms/Inliner.h"

namespace vkkc {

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
