// Which of a kernel's integers the host can work out before the launch, and how.
#pragma once

#include "vkkc/IR/HostArithmetic.h"
#include "vkkc/Manifest/Manifest.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>

namespace vkkc {

/// The function's blocks must not change while this is used.
class HostTranslator {
public:
  using Maybe = std::optional<Expression>;

  /// With ForPipeline, only what is fixed when a pipeline is made counts as known.
  HostTranslator(llvm::Function &Entry, const Kernel &Description, bool ForPipeline = false);

  /// As a signed number; a bool is 0 or 1.
  Maybe of(llvm::Value *V);
  /// Bytes from the first element of the argument that Pointer points into.
  Maybe offsetOf(llvm::Value *Pointer);
  /// Bytes from the start of the root that Pointer points into. It is known only inside a variant.
  Maybe addressOf(llvm::Value *Pointer);
  /// Whether Block runs.
  Maybe reaches(llvm::BasicBlock *Block) { return reaches(Block, &Entry.getEntryBlock()); }
  bool runsOnce(llvm::BasicBlock *Block) const;
  bool isInLoop(llvm::BasicBlock *Block) const { return Loops.getLoopFor(Block) != nullptr; }

  /// Makes Number an index that is available throughout the function.
  llvm::Value *emit(const Expression &Number);

private:
  Maybe translate(llvm::Instruction &I);
  Maybe translateCall(llvm::CallInst &Call);
  Maybe translatePhi(llvm::PHINode &Phi);
  Maybe reaches(llvm::BasicBlock *Block, llvm::BasicBlock *Dominator);
  Maybe takesEdge(llvm::BasicBlock *From, llvm::BasicBlock *To, llvm::BasicBlock *Dominator);

  llvm::Function &Entry;
  const Kernel &Description;
  bool ForPipeline;
  llvm::DominatorTree Dominators;
  llvm::PostDominatorTree PostDominators;
  llvm::LoopInfo Loops;
  llvm::DenseMap<llvm::Value *, Maybe> Known;
  llvm::DenseMap<llvm::MDNode *, llvm::Value *> Emitted;
};

} // namespace vkkc
