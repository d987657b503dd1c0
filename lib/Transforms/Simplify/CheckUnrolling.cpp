#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/LoopCounts.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

using namespace llvm;

namespace vkkc {
namespace {

/// LLVM unrolls some thousands of instructions, and leaves a longer loop to the driver.
constexpr uint64_t MaxUnrolledInstructions = 1'000'000;

bool asksToUnroll(const BasicBlock &Latch) {
  MDNode *Pragmas = Latch.getTerminator()->getMetadata(LLVMContext::MD_loop);
  return findOptionMDForLoopID(Pragmas, "llvm.loop.unroll.enable") ||
         findOptionMDForLoopID(Pragmas, "llvm.loop.unroll.full");
}

} // namespace

Error checkUnrolling(Function &Entry, const PassContext &Context) {
  if (none_of(Entry, asksToUnroll))
    return Error::success();
  LoopCounts Counts(Entry);
  DenseMap<const Loop *, uint64_t> Sizes;
  for (BasicBlock &Block : Entry)
    Sizes[Counts.Loops.getLoopFor(&Block)] += Block.size();
  SmallVector<Loop *, 4> OutermostFirst = Counts.Loops.getLoopsInPreorder();
  for (Loop *Each : reverse(OutermostFirst)) {
    uint64_t Size = Sizes[Each];
    BasicBlock *Latch = Each->getLoopLatch();
    const auto *Rounds = Latch && asksToUnroll(*Latch)
                             ? dyn_cast<SCEVConstant>(Counts.Evolution.getBackedgeTakenCount(Each))
                             : nullptr;
    uint64_t Copies = Rounds ? std::max<uint64_t>(1, Rounds->getAPInt().getLimitedValue()) : 1;
    if (Copies == 1 || Copies <= MaxUnrolledInstructions / Size)
      Size *= Copies;
    else if (Context.Options.UnrollingIsAHint)
      Each->setLoopID(nullptr);
    else
      return errorAt(*Each->getHeader()->getTerminator(),
                     "unrolling this loop would make more than " + Twine(MaxUnrolledInstructions) +
                         " instructions; remove its VKK_UNROLL or '#pragma unroll'");
    Sizes[Each->getParentLoop()] += Size;
  }
  return Error::success();
}

} // namespace vkkc
