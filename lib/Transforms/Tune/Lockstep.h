#pragma once

#include "vkkc/IR/Dependents.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Function.h>

namespace vkkc {

/// Makes a function with one return run several independent copies of itself at once. They go
/// instruction by instruction, and share what does not vary between them. Where they could take
/// different paths, they run one after another until the paths meet.
class Lockstep {
public:
  /// Seeds are the values that differ between copies. This splits blocks of F.
  Lockstep(llvm::Function &F, llvm::ArrayRef<llvm::Instruction *> Seeds);

  bool varies(const llvm::Value *V) const { return Varying.contains(V); }
  bool runsInTurn(const llvm::BasicBlock *Block) const { return InTurn.contains(Block); }

  void replicate(unsigned Count);
  /// Afterwards. Copy 0 is V itself.
  llvm::Value *copyOf(llvm::Value *V, unsigned Copy) const;

private:
  /// One edge leads to First, and one leaves Last.
  struct Region {
    llvm::BasicBlock *First;
    llvm::BasicBlock *Last;
  };

  void isolate(llvm::BasicBlock *Diverging);

  llvm::Function &F;
  Dependents Varying;
  llvm::DenseSet<const llvm::BasicBlock *> InTurn;
  llvm::SmallVector<Region> Regions;
  llvm::DenseMap<std::pair<llvm::Value *, unsigned>, llvm::Value *> Copies;
};

} // namespace vkkc
