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
  HostTranslator(const HostTranslator &) = delete;
  HostTranslator &operator=(const HostTranslator &) = delete;
  virtual ~HostTranslator() = default;

  /// As a signed number; a bool is 0 or 1.
  Maybe of(llvm::Value *V);
  /// Bytes from the first element of the array that Pointer points into, as a sum in one fixed
  /// order whose constant term is last. For an array kernel's entry function.
  Maybe offsetOf(llvm::Value *Pointer);
  /// Bytes from the start of an argument's bound range, which is known only inside a variant, or
  /// from the start of a temporary. Either start is aligned to 256 bytes.
  Maybe addressOf(llvm::Value *Pointer);
  /// Whether Block runs.
  Maybe reaches(llvm::BasicBlock *Block) { return reaches(Block, &Entry.getEntryBlock()); }

  /// Makes Number an index that is available throughout the function.
  llvm::Value *emit(const Expression &Number);

protected:
  virtual Maybe translatePhi(llvm::PHINode &Phi);

  llvm::Function &Entry;
  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  llvm::DenseMap<llvm::Value *, Maybe> Known;

private:
  Maybe translate(llvm::Instruction &I);
  Maybe translateCall(llvm::CallInst &Call);
  bool isInLoop(llvm::BasicBlock *Block) const { return Loops.getLoopFor(Block) != nullptr; }
  Maybe reaches(llvm::BasicBlock *Block, llvm::BasicBlock *Dominator);
  Maybe takesEdge(llvm::BasicBlock *From, llvm::BasicBlock *To, llvm::BasicBlock *Dominator);

  const Kernel &Description;
  bool ForPipeline;
  llvm::PostDominatorTree PostDominators;
  llvm::DenseMap<llvm::MDNode *, llvm::Value *> Emitted;
};

} // namespace vkkc
