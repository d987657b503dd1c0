// Optimizes an array kernel until its statements' operands are values in registers.

#include "vkkc/Transforms/Arrays.h"

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Flow.h"
#include "Arrays/Read/Broadcasts.h"
#include "Arrays/Read/Captures.h"
#include "Arrays/Read/WatchCallables.h"
#include "vkkc/IR/LoopCounts.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Simplify.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

using namespace arrays;

constexpr const char *UnrollFully = "llvm.loop.unroll.full";
/// With this, LLVM unrolls a loop only if it is told to.
constexpr const char *OnlyIfTold = "llvm.loop.disable_nonforced";
constexpr unsigned MaxRoundsOverLocalArray = 64;

bool hasAny(const Loop *Around, function_ref<bool(const Instruction &)> Matches) {
  return any_of(Around->blocks(), [&](BasicBlock *Block) { return any_of(*Block, Matches); });
}

/// Gives an evaluation's element to scalar code in registers, in place of memory.
void takeResultInParts(CallInst *Evaluation) {
  IRBuilder<> B(Evaluation);
  auto *Source = cast<CallInst>(Evaluation->getArgOperand(1));
  unsigned Width = std::min(constantOperand<unsigned>(*Source, 1), 8U);
  Value *Whole = emitArrayBuiltin(B, ArrayBuiltin::Evaluate,
                                  {Constant::getNullValue(B.getPtrTy()), Source}, B.getInt32Ty());
  for (unsigned Byte = 0; Byte < constantOperand<unsigned>(*Source, 0); Byte += Width) {
    Value *Part = emitArrayBuiltin(B, ArrayBuiltin::Result, {Whole, B.getInt32(Byte)},
                                   B.getIntNTy(8 * Width));
    B.CreateAlignedStore(Part, B.CreatePtrAdd(Evaluation->getArgOperand(0), B.getInt64(Byte)),
                         Align(Width));
  }
  Evaluation->eraseFromParent();
}

/// Spells out the checks, so that the optimizer drops those that cannot fail.
void expandHeaderCalls(Function &Entry) {
  for (CallInst *Call : snapshot<CallInst>(Entry)) {
    IRBuilder<> B(Call);
    ArrayBuiltin Which = arrayBuiltinOf(Call);
    if (Which == ArrayBuiltin::Evaluate) {
      takeResultInParts(Call);
    } else if (Which == ArrayBuiltin::SliceStart) {
      replaceAndErase(Call, Call->getArgOperand(0));
    } else if (Which == ArrayBuiltin::Index) {
      Value *Index = Call->getArgOperand(0);
      Value *Extent = B.CreateSExt(Call->getArgOperand(1), Index->getType());
      Value *IsBefore = B.CreateICmpSLT(Index, Extent);
      emitRequire(B, B.CreateAnd(B.CreateIsNotNeg(Index), IsBefore), IndexProblem, Index, Extent);
      Call->eraseFromParent();
    } else if (Which == ArrayBuiltin::Temporary) {
      for (Value *Extent : drop_begin(Call->args(), 2))
        emitRequire(B, B.CreateIsNotNeg(Extent), "an extent is negative", Extent, B.getInt32(0));
    } else if (Call->isLifetimeStartOrEnd()) {
      // An expression may outlive a temporary local array that it refers to.
      Call->eraseFromParent();
    }
  }
}

/// They would only keep the optimizer from folding the branches and loops around them.
void removePassedChecks(Function &Entry) {
  std::vector<CallInst *> Checks = arrayCallsOf(Entry, ArrayBuiltin::Require);
  erase_if(Checks, [](CallInst *Check) {
    return Check->getArgOperand(RequireHolds) != ConstantInt::getTrue(Check->getContext());
  });
  for (CallInst *Check : Checks)
    Check->eraseFromParent();
}

/// A program that does not include <vkk/arrays.h> may have a host that reads only format version
/// 1, which has no loops. So there each loop with a constant count is unrolled.
void chooseUnrolling(Function &Entry) {
  bool KeepsLoops = Entry.getParent()->getNamedGlobal("vkk.array_programs") != nullptr;
  DominatorTree Tree(Entry);
  LoopInfo Loops(Tree);
  for (Loop *Each : Loops.getLoopsInPreorder()) {
    bool WritesBuffer = hasAny(Each, [](const Instruction &I) {
      return isa<StoreInst>(I) && !isa<AllocaInst>(getUnderlyingObject(I.getOperand(1), 0));
    });
    if (hasAny(Each, needsSteps) || (WritesBuffer && !KeepsLoops))
      addStringMetadataToLoop(Each, KeepsLoops ? OnlyIfTold : UnrollFully, 1);
  }
}

/// The host cannot follow an extent or a view through a table. Returns whether there was any loop.
bool unrollLoopsOverLocalArrays(Function &Entry) {
  LoopCounts Counts(Entry);
  bool Found = false;
  for (Loop *Each : Counts.Loops.getLoopsInPreorder()) {
    bool ReadsTable = hasAny(Each, [&](const Instruction &I) {
      if (!isa<LoadInst>(I) || I.getType()->isFloatingPointTy() ||
          Each->isLoopInvariant(I.getOperand(0)))
        return false;
      SmallVector<const Value *> Roots;
      getUnderlyingObjects(I.getOperand(0), Roots, nullptr, 0);
      return all_of(Roots, IsaPred<AllocaInst, GlobalVariable>);
    });
    unsigned Rounds = ReadsTable ? Counts.Evolution.getSmallConstantMaxTripCount(Each) : 0;
    if (Rounds != 0 && Rounds <= MaxRoundsOverLocalArray && hasAny(Each, needsSteps)) {
      addStringMetadataToLoop(Each, UnrollFully, 1);
      Found = true;
    }
  }
  return Found;
}

/// A case that cannot happen would count as a way around the statements after its switch.
void removeImpossibleCases(Function &Entry) {
  for (SwitchInst *Switch : snapshot<SwitchInst>(Entry)) {
    if (!Switch->defaultDestUndefined() || Switch->getNumCases() == 0)
      continue;
    Switch->setDefaultDest(Switch->case_begin()->getCaseSuccessor());
    Switch->removeCase(Switch->case_begin());
  }
  removeUnreachableBlocks(Entry);
  for (UnreachableInst *Stop : snapshot<UnreachableInst>(Entry))
    ReplaceInstWithInst(Stop, ReturnInst::Create(Entry.getContext()));
}

} // namespace

void simplifyStatements(Function &Entry, const PassContext &Context) {
  Optimizer &Passes = Context.Passes;
  keepWideValuesWhole(Entry);
  removeWatches(Entry);
  expandHeaderCalls(Entry);
  removePassedChecks(Entry);
  Passes.run(Optimizer::List::CleanUp, Entry);
  forwardCapturedVariables(Entry, Passes);
  expandBroadcasts(Entry, Passes);

  chooseUnrolling(Entry);
  // Unrolling one loop can give the loops in it constant counts.
  unsigned Attempts = 4;
  do {
    Passes.run(Optimizer::List::Full, Entry);
    removePassedChecks(Entry);
    forwardCapturedVariables(Entry, Passes);
  } while (unrollLoopsOverLocalArrays(Entry) && --Attempts > 0);
  recordCaptures(Entry, Passes);
  removeHints(Entry);
  removeImpossibleCases(Entry);
}

} // namespace vkkc
