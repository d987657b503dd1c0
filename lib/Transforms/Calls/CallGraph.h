// Which functions the calls that inlining has left may lead to.
#pragma once

#include "vkkc/Transforms/Inliner.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Instructions.h>

namespace vkkc {

/// Whether Call is through a pointer, or of a function that has a body.
bool mayReachBody(const llvm::CallInst &Call);

/// Notes the possible callees on each indirect call that Entry leads to, and flattens them all.
llvm::Error noteCallees(llvm::Function &Entry, Inliner &Calls);
/// The one, or those that are noted.
llvm::SmallVector<llvm::Function *, 4> calleesOf(const llvm::CallInst &Call);
/// Replaces an indirect call by a choice among direct ones, and returns those.
llvm::SmallVector<llvm::CallInst *> makeDirect(llvm::CallInst &Call);

/// The functions that some calls lead to, at any depth.
class CallGraph {
public:
  explicit CallGraph(llvm::ArrayRef<llvm::CallInst *> Calls);

  auto functions() const { return llvm::make_first_range(Sites); }
  /// Among the given calls and in those functions.
  unsigned countCallsOf(llvm::Function *F) const { return Sites.lookup(F); }

private:
  llvm::MapVector<llvm::Function *, unsigned> Sites;
};

std::vector<llvm::CallInst *> callsWithBodies(llvm::Function &F);
bool isRecursive(llvm::Function &F);

} // namespace vkkc
