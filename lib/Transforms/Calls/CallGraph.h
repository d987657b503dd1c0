// Which functions the calls that inlining has left may lead to.
#pragma once

#include "vkkc/Transforms/Inliner.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Instructions.h>

namespace vkkc {

inline constexpr llvm::StringLiteral UnknownCalleeMessage =
    "call through a pointer that leads to no known function";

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
  /// Likewise, the indirect calls that have the same callees as Call.
  unsigned countCallsLike(const llvm::CallInst &Call) const;
  bool isCalledIndirectly(llvm::Function *F) const { return Indirect.contains(F); }

private:
  llvm::MapVector<llvm::Function *, unsigned> Sites;
  llvm::DenseMap<const llvm::MDNode *, unsigned> IndirectSites;
  llvm::DenseSet<llvm::Function *> Indirect;
};

std::vector<llvm::CallInst *> callsWithBodies(llvm::Function &F);
bool isRecursive(llvm::Function &F);

} // namespace vkkc
