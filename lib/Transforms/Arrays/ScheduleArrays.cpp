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

bool belongsToStatement(Instruction &I) {
  Value *Written = isa<StoreInst>(I)      ? I.getOperand(1)
                   : isa<MemIntrinsic>(I) ? I.getOperand(0)
                                          : nullptr;
  ArrayBuiltin Which = arrayBuiltinOf(&I);
  return isStatement(Which) || nodeKindOf(Which) || Which == ArrayBuiltin::Broadcast ||
         Which == ArrayBuiltin::BroadcastTo ||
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

void straightenStatements(Function &Entry, const PassContext &Context) {
  Optimizer &Passes = Context.Passes;
  keepWideValuesWhole(Entry);
  removeWatches(Entry);
  for (CallInst *Call : arrayCallsOf(Entry, ArrayBuiltin::IsScheduled))
    replaceAndErase(Call, ConstantInt::getTrue(Entry.getContext()));
  Passes.run(Optimizer::List::CleanUp, Entry);
  DominatorTree Tree(Entry);
  LoopInfo Loops(Tree);
  for (Loop *Each : Loops.getLoopsInPreorder())
    if (any_of(Each->blocks(),
               [](BasicBlock *Block) { return any_of(*Block, belongsToStatement); }))
      addStringMetadataToLoop(Each, "llvm.loop.unroll.full", 1);
  Passes.run(Optimizer::List::Full, Entry);
  expandCopies(Entry);
  Passes.run(Optimizer::List::CleanUp, Entry);
  while (forwardVariables(Entry))
    Passes.run(Optimizer::List::CleanUp, Entry);
  removeImpossibleCases(Entry);
}

// The checks are read from a copy, since they would keep branches from becoming selects.
void boundArrayIndices(Function &Entry, const PassContext &Context) {
  Kernel &Description = Context.Description;
  if (all_of(arrayCallsOf(Entry, ArrayBuiltin::Index), isPlainlyInBounds))
    return removeIndexChecks(Entry);
  ValueToValueMapTy Mapping;
  Function &Copy = *CloneFunction(&Entry, Mapping);
  removeIndexChecks(Entry);
  straightenStatements(Copy, Context);
  {
    // This gives expressions their extents. What is wrong with them is reported for the original.
    Kernel Unused = Description;
    HostTranslator Host(Copy, Unused);
    consumeError(checkShapes(Copy, Unused, Host));
  }
  checkIndices(Copy, Description);
  Copy.eraseFromParent();
}

Error checkArrayShapes(Function &Entry, const PassContext &Context) {
  if (Error Failure = refuseSharedMemory(Entry))
    return Failure;
  HostTranslator Host(Entry, Context.Description);
  return checkShapes(Entry, Context.Description, Host);
}

Error scheduleArrays(Function &Entry, PassContext &Context) {
  Kernel &Description = Context.Description;
  HostTranslator Host(Entry, Description);
  Program Code;
  if (Error Failure = readProgram(Entry, Context, Host, Code))
    return Failure;
  Plan Whole = planSteps(Entry, Description, Code, Host);
  if (!Whole.ScratchBytes.is(0))
    Description.Scratch = {Whole.ScratchBytes, {}};

  for (const StepPlan &Step : Whole.Steps)
    Context.Steps.push_back(emitStep(Entry, Whole, Step, Host));
  return Error::success();
}

} // namespace vkkc
