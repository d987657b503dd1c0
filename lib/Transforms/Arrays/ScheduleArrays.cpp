#include "vkkc/Transforms/Arrays.h"

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Emit/EmitStep.h"
#include "Arrays/Read/CheckIndices.h"
#include "Arrays/Read/CheckShapes.h"
#include "Arrays/Read/ForwardVariables.h"
#include "Arrays/Read/ReadProgram.h"
#include "Arrays/Read/WatchCallables.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Simplify.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

using namespace arrays;

bool isStatement(Instruction &I) {
  Value *Written = isa<StoreInst>(I)      ? I.getOperand(1)
                   : isa<MemIntrinsic>(I) ? I.getOperand(0)
                                          : nullptr;
  return arrayBuiltinOf(&I) > ArrayBuiltin::Index ||
         (Written && !isa<AllocaInst>(getUnderlyingObject(Written, 0)));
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
}

/// Leaves the statements in a straight line, where their loops have constant counts.
void straighten(Function &Entry, Optimizer &Passes) {
  keepWideValuesWhole(Entry);
  removeWatches(Entry);
  for (CallInst *Call : arrayCallsOf(Entry, ArrayBuiltin::IsScheduled))
    replaceAndErase(Call, ConstantInt::getTrue(Entry.getContext()));
  Passes.run(Optimizer::List::CleanUp, Entry);
  DominatorTree Tree(Entry);
  LoopInfo Loops(Tree);
  for (Loop *Each : Loops.getLoopsInPreorder())
    if (any_of(Each->blocks(), [](BasicBlock *Block) { return any_of(*Block, isStatement); }))
      addStringMetadataToLoop(Each, "llvm.loop.unroll.full", 1);
  Passes.run(Optimizer::List::Full, Entry);
  expandCopies(Entry);
  Passes.run(Optimizer::List::CleanUp, Entry);
  while (forwardVariables(Entry))
    Passes.run(Optimizer::List::CleanUp, Entry);
  removeImpossibleCases(Entry);
}

/// The checks are read from a copy, since they would keep branches from becoming selects.
void boundIndices(Function &Entry, Kernel &Description, Optimizer &Passes) {
  if (all_of(arrayCallsOf(Entry, ArrayBuiltin::Index), isPlainlyInBounds))
    return removeIndexChecks(Entry);
  ValueToValueMapTy Mapping;
  Function &Copy = *CloneFunction(&Entry, Mapping);
  removeIndexChecks(Entry);
  straighten(Copy, Passes);
  {
    // This gives expressions their extents. What is wrong with them is reported for the original.
    Kernel Unused = Description;
    HostValues Host(Copy, Unused);
    consumeError(checkShapes(Copy, Unused, Host));
  }
  checkIndices(Copy, Description);
  Copy.eraseFromParent();
}

Error refuseSharedMemory(Function &Entry) {
  Instruction *First = nullptr;
  forEachGlobal(Entry, [&](GlobalValue &Global, Instruction &User) {
    if (!First && isSharedArray(&Global))
      First = &User;
  });
  return First ? errorAt(*First, "cannot schedule this: an array kernel has no shared arrays")
               : Error::success();
}

} // namespace

Expected<std::vector<ArrayStep>> scheduleArrays(Function &Entry, Kernel &Description,
                                                Inliner &Calls, Optimizer &Passes) {
  boundIndices(Entry, Description, Passes);
  straighten(Entry, Passes);
  if (Error Failure = refuseSharedMemory(Entry))
    return Failure;
  {
    // What it knows is kept by address, and does not outlive the instructions that this erases.
    HostValues Host(Entry, Description);
    if (Error Failure = checkShapes(Entry, Description, Host))
      return Failure;
  }
  HostValues Host(Entry, Description);
  Program Code;
  if (Error Failure = readProgram(Entry, Description, Host, Calls, Passes, Code))
    return Failure;
  Plan Whole = planSteps(Entry, Description, Code, Host);
  if (!Whole.ScratchBytes.is(0))
    Description.Scratch = {Whole.ScratchBytes.Tree, {}};

  std::vector<ArrayStep> Steps;
  Steps.reserve(Whole.Steps.size());
  for (const StepPlan &Step : Whole.Steps)
    Steps.push_back(emitStep(Entry, Whole, Step, Host));
  return Steps;
}

} // namespace vkkc
