#pragma once

#include <llvm/IR/Instructions.h>

namespace vkkc {

/// Keeps a function's values in variables while its edges change. The blocks that there are at the
/// start must still run in the same order.
class ParkedValues {
public:
  /// Takes the phis out.
  explicit ParkedValues(llvm::Function &F);

  /// A word that goes to registers with the others.
  llvm::AllocaInst *addSelector();
  /// Takes out the values that no longer dominate their uses. Call it once the edges are final.
  void parkStranded();
  void restore();

private:
  llvm::AllocaInst *addVariable(const llvm::Instruction &For);

  llvm::Function &F;
  /// The header of each block's innermost loop.
  llvm::DenseMap<llvm::BasicBlock *, llvm::BasicBlock *> Headers;
  std::vector<llvm::AllocaInst *> Variables;
};

} // namespace vkkc
