// Finds where the invocations of a workgroup may part, and where they are together again.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>

namespace vkkc::warps {

/// The blocks on the paths from Start to End, without those two.
struct Span {
  llvm::BasicBlock *Start = nullptr;
  /// Null if the paths never meet.
  llvm::BasicBlock *End = nullptr;
  llvm::SetVector<llvm::BasicBlock *> Blocks = {};
};

llvm::SetVector<llvm::BasicBlock *> blocksBetween(llvm::BasicBlock *Start, llvm::BasicBlock *End);

/// Whether all who load from one address at one point of the program read the same. They do, unless
/// the program has a race.
enum class Races : std::uint8_t { RuledOut, Possible };

class Divergence {
public:
  Divergence(llvm::Function &Entry, Races Loads);

  /// Whether the block ends in a branch that not all of the workgroup may take the same way.
  bool diverges(const llvm::BasicBlock *Block) const;

  /// Up to where those who part at the end of Start are together again, in the same round of every
  /// loop. It reaches at least as far as AtLeast.
  Span controlledBy(llvm::BasicBlock *Start, llvm::BasicBlock *AtLeast) const;

  /// The least span around Inner that is entered only from its start.
  Span enclose(Span Inner) const;

private:
  llvm::BasicBlock *after(llvm::BasicBlock *Block) const;
  void markControlled(llvm::BasicBlock *Start);
  void mark(llvm::Value *V);

  llvm::DominatorTree Above;
  llvm::PostDominatorTree Below;
  llvm::LoopInfo Loops;
  llvm::DenseSet<const llvm::Value *> Varying;
  llvm::SmallVector<llvm::Value *> Work;
  /// The blocks that only some invocations may be in.
  llvm::DenseSet<const llvm::BasicBlock *> Controlled;
};

} // namespace vkkc::warps
