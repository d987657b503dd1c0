#include "vkkc/Transforms/Prepare.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace vkkc {
namespace {

/// The other arm of the nearest branch that leads to Stop, with the block that has the branch.
std::pair<BasicBlock *, BasicBlock *> passingArm(BasicBlock *Stop, const DominatorTree &Tree) {
  for (const DomTreeNode *Node = Tree.getNode(Stop); Node && (Node = Node->getIDom());)
    for (BasicBlock *Arm : successors(Node->getBlock()))
      if (!Tree.dominates(Arm, Stop) && !isa<UnreachableInst>(Arm->getTerminator()))
        return {Arm, Node->getBlock()};
  return {};
}

void resume(Function &F, ArrayRef<BasicBlock *> Stops) {
  DominatorTree Tree(F);
  auto Arms = map_to_vector(Stops, [&](BasicBlock *Stop) { return passingArm(Stop, Tree); });
  for (auto [Stop, Found] : zip(Stops, Arms)) {
    if (!isa<UnreachableInst>(Stop->getTerminator()))
      continue;
    Stop->getTerminator()->eraseFromParent();
    IRBuilder<> B(Stop);
    if (auto [Arm, Branch] = Found; Arm) {
      B.CreateBr(Arm);
      for (PHINode &Phi : Arm->phis())
        Phi.addIncoming(Phi.getIncomingValueForBlock(Branch), Stop);
    } else if (F.getReturnType()->isVoidTy()) {
      B.CreateRetVoid();
    } else {
      B.CreateRet(Constant::getNullValue(F.getReturnType()));
    }
  }
}

/// The attributes of an intrinsic cannot be changed, so a trap becomes a call of abort.
void replaceTraps(Module &M) {
  for (StringRef Name : {"llvm.trap", "llvm.debugtrap"})
    if (Function *Trap = M.getFunction(Name))
      for (User *Call : make_early_inc_range(Trap->users()))
        cast<CallInst>(Call)->setCalledFunction(
            M.getOrInsertFunction("vkk_trap", Trap->getFunctionType()));
}

} // namespace

bool isAbort(const Function &F) {
  StringRef Name = F.getName();
  return F.isDeclaration() &&
         (Name == "abort" || Name == "vkk_abort" || Name == "vkk_trap" || Name == ThrowName ||
          Name == "_ZSt9terminatev" || Name == "__assert_fail" || Name == "__cxa_pure_virtual" ||
          Name.contains("__libcpp_verbose_abort"));
}

void resumeAfterAborts(Module &M) {
  replaceTraps(M);
  SetVector<Function *> Aborting;
  for (Function &F : M)
    if (isAbort(F) || builtinOf(F) == Builtin::Fault)
      Aborting.insert(&F);

  MapVector<Function *, SmallVector<BasicBlock *>> Stops;
  for (size_t Next = 0; Next < Aborting.size(); ++Next) {
    Function *Callee = Aborting[Next];
    Callee->removeFnAttr(Attribute::NoReturn);
    for (User *U : Callee->users()) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Call || Call->getCalledFunction() != Callee)
        continue;
      Call->removeFnAttr(Attribute::NoReturn);
      Call->addFnAttr(Attribute::NoMerge);
      Aborting.insert(Call->getFunction());
      if (isa<UnreachableInst>(Call->getParent()->getTerminator()))
        Stops[Call->getFunction()].push_back(Call->getParent());
    }
  }
  for (auto &[F, Blocks] : Stops)
    resume(*F, Blocks);
}

} // namespace vkkc
