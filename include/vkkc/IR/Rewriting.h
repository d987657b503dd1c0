// The edits that most passes make.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/TargetFolder.h>
#include <llvm/IR/IRBuilder.h>

namespace vkkc {

/// Folds what the plain builder leaves as a constant expression, such as a bit cast of a vector.
struct FoldingBuilder : llvm::IRBuilder<llvm::TargetFolder> {
  explicit FoldingBuilder(llvm::Instruction *Before)
      : IRBuilder(Before->getContext(), llvm::TargetFolder(Before->getDataLayout())) {
    SetInsertPoint(Before);
  }
};

/// The instructions that F has now, so that a pass can add and remove others as it goes.
template <class Kind = llvm::Instruction> std::vector<Kind *> snapshot(llvm::Function &F) {
  std::vector<Kind *> Found;
  for (llvm::BasicBlock &Block : F)
    for (llvm::Instruction &I : Block)
      if (auto *Match = llvm::dyn_cast<Kind>(&I))
        Found.push_back(Match);
  return Found;
}

/// The same, with every definition before its uses other than phis. Deletes unreachable blocks.
std::vector<llvm::Instruction *> snapshotInOrder(llvm::Function &F);

/// Once for each back edge.
llvm::SmallVector<const llvm::BasicBlock *> loopHeaders(const llvm::Function &F);

void replaceAndErase(llvm::Instruction *Old, llvm::Value *New);

/// Erases instructions that only each other use.
void eraseTogether(llvm::ArrayRef<llvm::Instruction *> Dead);

/// Removes what has no effect, cycles of phis included.
void removeDeadCode(llvm::Function &F);

/// Gives each of the calls that answer, and removes the code for the other.
void settleCalls(llvm::Function &F, llvm::ArrayRef<llvm::CallInst *> Questions, bool Answer);

/// Adds `if (Condition) {}` at B's position and moves B into it.
void enterIf(llvm::IRBuilderBase &B, llvm::Value *Condition);

/// Runs I only if Condition holds; its value is Otherwise, or zero, if not.
void predicate(llvm::Instruction *I, llvm::Value *Condition, llvm::Value *Otherwise = nullptr);

/// Runs a copy of I, which it returns, in place of I where Condition holds.
llvm::Instruction *cloneIf(llvm::Instruction *I, llvm::Value *Condition);

/// Erases I, whose value becomes zero.
void eraseAsZero(llvm::Instruction *I);

/// Ends the invocation after I.
void returnAfter(llvm::Instruction *I);

/// Moves every variable to the top of F.
void hoistVariables(llvm::Function &F);

/// A variable at the top of F.
llvm::AllocaInst *createVariable(llvm::Function &F, llvm::Type *Ty, const llvm::Twine &Name = "");

/// Calls Visit once for each global that F refers to, even through the initializer of another, with
/// the first instruction that leads to it.
void forEachGlobal(llvm::Function &F,
                   llvm::function_ref<void(llvm::GlobalValue &, llvm::Instruction &)> Visit);

/// F itself, and the functions and variables that it leads to through calls, addresses and
/// initializers.
llvm::SetVector<llvm::GlobalValue *> globalsReachedFrom(llvm::Function &F);

} // namespace vkkc
