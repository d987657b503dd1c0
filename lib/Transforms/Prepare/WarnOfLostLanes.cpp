#include "vkkc/Transforms/Prepare.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace vkkc {
namespace {

SetVector<Function *> withCallers(Module &M, std::initializer_list<Builtin> Builtins) {
  SetVector<Function *> Found;
  for (Function &F : M)
    if (is_contained(Builtins, builtinOf(F)))
      Found.insert(&F);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (User *U : Found[Next]->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Found.insert(Call->getFunction());
  return Found;
}

bool isWrittenInside(const DebugLoc &At, const Loop &Around) {
  SmallVector<BasicBlock *> Latches;
  Around.getLoopLatches(Latches);
  auto Position = [](const DILocation *Place) {
    return std::pair(Place->getLine(), Place->getColumn());
  };
  return At && any_of(Latches, [&](BasicBlock *Latch) {
           const MDNode *Notes = Latch->getTerminator()->getMetadata(LLVMContext::MD_loop);
           if (!Notes || Notes->getNumOperands() < 3)
             return false;
           const auto *Start = dyn_cast<DILocation>(Notes->getOperand(1));
           const auto *End = dyn_cast<DILocation>(Notes->getOperand(2));
           return Start && End && Position(Start) < Position(At) && Position(At) < Position(End);
         });
}

} // namespace

void warnOfLostLanes(Module &M) {
  SetVector<Function *> UsesLanes =
      withCallers(M, {Builtin::Scan, Builtin::Shuffle, Builtin::Vote, Builtin::Ballot});
  // The whole workgroup reaches a barrier together, so no lane can have left earlier.
  SetVector<Function *> Uniform = withCallers(M, {Builtin::Barrier});
  for (Function &F : M) {
    if (!UsesLanes.contains(&F) || F.isDeclaration() || isLibraryCode(F))
      continue;
    DominatorTree Tree(F);
    LoopInfo Loops(Tree);
    for (CallInst *Call : snapshot<CallInst>(F)) {
      if (!UsesLanes.contains(Call->getCalledFunction()) ||
          Uniform.contains(Call->getCalledFunction()))
        continue;
      if (any_of(Loops.getLoopsInPreorder(), [&](const Loop *Around) {
            return !Around->contains(Call) &&
                   Tree.dominates(Around->getHeader(), Call->getParent()) &&
                   isWrittenInside(Call->getDebugLoc(), *Around);
          }))
        warnAt(*Call,
               "this subgroup operation is on the way out of a loop, so it may run together with "
               "lanes that "
               "leave in other iterations; set a flag here and leave through the loop's condition");
    }
  }
}

} // namespace vkkc
