#pragma once

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>

namespace vkkc {

/// A function's loops and what is known of their counts, for a pass that has no pass manager.
struct LoopCounts {
  explicit LoopCounts(llvm::Function &F)
      : Dominators(F), Loops(Dominators), Assumptions(F), Library(withoutFunctions(NoFunctions)),
        Evolution(F, Library, Assumptions, Dominators, Loops) {}

  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  llvm::AssumptionCache Assumptions;
  llvm::TargetLibraryInfoImpl NoFunctions;
  llvm::TargetLibraryInfo Library;
  llvm::ScalarEvolution Evolution;

private:
  static llvm::TargetLibraryInfoImpl &withoutFunctions(llvm::TargetLibraryInfoImpl &Known) {
    Known.disableAllFunctions();
    return Known;
  }
};

/// A guess of how often a block runs for each run of its function.
inline std::uint64_t guessRuns(const llvm::BasicBlock *Block, const llvm::LoopInfo &Loops) {
  return std::uint64_t(1) << 3 * std::min(Loops.getLoopDepth(Block), 6U);
}

} // namespace vkkc
