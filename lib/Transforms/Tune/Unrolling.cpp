#include "Tune/Unrolling.h"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

using namespace llvm;

namespace vkkc {

bool hasUnrollPragma(const BasicBlock &Latch) {
  MDNode *Pragmas = Latch.getTerminator()->getMetadata(LLVMContext::MD_loop);
  return any_of(
      std::array{"llvm.loop.unroll.disable", "llvm.loop.unroll.enable", "llvm.loop.unroll.full"},
      [&](StringRef Name) { return findOptionMDForLoopID(Pragmas, Name) != nullptr; });
}

void unrollLoop(Loop &Repeat, unsigned Copies, Leftovers Rest, LoopCounts &Counts) {
  auto &[Dominators, Loops, Assumptions, NoFunctions, NoLibrary, Evolution] = Counts;
  formLCSSARecursively(*Repeat.getOutermostLoop(), Dominators, &Loops, &Evolution);
  simplifyLoop(&Repeat, &Dominators, &Loops, &Evolution, &Assumptions, nullptr, true);
  TargetTransformInfo Costs(Repeat.getHeader()->getDataLayout());
  UnrollLoopOptions Options{};
  Options.Count = Copies;
  Options.AllowExpensiveTripCount = true;
  Options.Runtime = Rest == Leftovers::InSecondLoop &&
                    Evolution.getSmallConstantTripMultiple(&Repeat) % Copies != 0;
  UnrollLoop(&Repeat, Options, &Loops, &Evolution, &Dominators, &Assumptions, &Costs, nullptr,
             true);
}

} // namespace vkkc
