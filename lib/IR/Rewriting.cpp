#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace vkkc {

std::vector<Instruction *> snapshotInOrder(Function &F) {
  EliminateUnreachableBlocks(F);
  std::vector<Instruction *> Ordered;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block)
      Ordered.push_back(&I);
  return Ordered;
}

SmallVector<const BasicBlock *> loopHeaders(const Function &F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  return to_vector(make_second_range(BackEdges));
}

void replaceAndErase(Instruction *Old, Value *New) {
  Old->replaceAllUsesWith(New);
  Old->eraseFromParent();
}

void eraseTogether(ArrayRef<Instruction *> Dead) {
  for (Instruction *I : Dead)
    I->dropAllReferences();
  for (Instruction *I : Dead) {
    if (!I->use_empty())
      report_fatal_error(Twine("a rewritten '") + I->getOpcodeName() + "' is still in use");
    I->eraseFromParent();
  }
}

void removeDeadCode(Function &F) {
  DenseSet<Instruction *> Live;
  std::vector<Instruction *> Work;
  for (Instruction &I : instructions(F))
    if (!wouldInstructionBeTriviallyDead(&I) && Live.insert(&I).second)
      Work.push_back(&I);
  while (!Work.empty()) {
    Instruction *I = Work.back();
    Work.pop_back();
    for (Value *Operand : I->operands())
      if (auto *Needed = dyn_cast<Instruction>(Operand); Needed && Live.insert(Needed).second)
        Work.push_back(Needed);
  }
  std::vector<Instruction *> Dead = snapshot(F);
  erase_if(Dead, [&](Instruction *I) { return Live.contains(I); });
  eraseTogether(Dead);
}

void settleCalls(Function &F, ArrayRef<CallInst *> Questions, bool Answer) {
  if (Questions.empty())
    return;
  for (CallInst *Question : Questions)
    replaceAndErase(Question, ConstantInt::get(Question->getType(), Answer));
  // The answer may reach a branch through the phis that an earlier one leaves constant.
  do {
    for (BasicBlock &Block : F)
      SimplifyInstructionsInBlock(&Block);
  } while (removeUnreachableBlocks(F));
}

void enterIf(IRBuilderBase &B, Value *Condition) {
  DebugLoc Location = B.getCurrentDebugLocation();
  B.SetInsertPoint(SplitBlockAndInsertIfThen(Condition, B.GetInsertPoint(), false));
  B.SetCurrentDebugLocation(Location);
}

void predicate(Instruction *I, Value *Condition, Value *Otherwise) {
  BasicBlock *Before = I->getParent();
  Instruction *Then = SplitBlockAndInsertIfThen(Condition, I, false);
  BasicBlock *After = I->getParent();
  I->moveBefore(Then);
  if (I->use_empty())
    return;
  PHINode *Result = PHINode::Create(I->getType(), 2, "", After->begin());
  I->replaceAllUsesWith(Result);
  Result->addIncoming(I, Then->getParent());
  Result->addIncoming(Otherwise ? Otherwise : Constant::getNullValue(I->getType()), Before);
}

Instruction *cloneIf(Instruction *I, Value *Condition) {
  Instruction *Then = nullptr;
  Instruction *Else = nullptr;
  SplitBlockAndInsertIfThenElse(Condition, I, &Then, &Else);
  BasicBlock *After = I->getParent();
  Instruction *Copy = I->clone();
  Copy->insertBefore(Then);
  I->moveBefore(Else);
  if (!I->getType()->isVoidTy()) {
    PHINode *Result = PHINode::Create(I->getType(), 2, "", After->begin());
    I->replaceAllUsesWith(Result);
    Result->addIncoming(Copy, Copy->getParent());
    Result->addIncoming(I, I->getParent());
  }
  return Copy;
}

void eraseAsZero(Instruction *I) {
  if (!I->getType()->isVoidTy())
    I->replaceAllUsesWith(Constant::getNullValue(I->getType()));
  I->eraseFromParent();
}

void returnAfter(Instruction *I) {
  BasicBlock *Block = I->getParent();
  Block->splitBasicBlock(I->getNextNode());
  ReplaceInstWithInst(Block->getTerminator(), ReturnInst::Create(I->getContext()));
}

void hoistVariables(Function &F) {
  std::vector<AllocaInst *> Variables = snapshot<AllocaInst>(F);
  for (AllocaInst *Variable : reverse(Variables))
    if (Instruction *Top = &F.getEntryBlock().front(); Variable != Top)
      Variable->moveBefore(Top);
}

AllocaInst *createVariable(Function &F, Type *Ty, const Twine &Name) {
  return new AllocaInst(Ty, 0, Name, F.getEntryBlock().begin());
}

void forEachGlobal(Function &F, function_ref<void(GlobalValue &, Instruction &)> Visit) {
  DenseSet<Constant *> Seen;
  SmallVector<Constant *> Work;
  auto Reach = [&](User &From) {
    for (Value *Operand : From.operands())
      if (auto *C = dyn_cast<Constant>(Operand);
          C && !isa<ConstantData>(C) && Seen.insert(C).second)
        Work.push_back(C);
  };
  for (Instruction &I : instructions(F)) {
    Reach(I);
    while (!Work.empty()) {
      Constant *C = Work.pop_back_val();
      if (auto *Global = dyn_cast<GlobalValue>(C))
        Visit(*Global, I);
      if (!isa<Function>(C))
        Reach(*C);
    }
  }
}

SetVector<GlobalValue *> globalsReachedFrom(Function &F) {
  SetVector<GlobalValue *> Reached;
  Reached.insert(&F);
  for (size_t Index = 0; Index < Reached.size(); ++Index)
    if (auto *Each = dyn_cast<Function>(Reached[Index]))
      forEachGlobal(*Each, [&](GlobalValue &Global, Instruction &) { Reached.insert(&Global); });
  return Reached;
}

} // namespace vkkc
