#pragma once

#include <llvm/IR/IRBuilder.h>

namespace vkkc {

/// A call that the translator turns into a subgroup instruction.
struct SubgroupCall {
  std::string Symbol;
  llvm::Type *Result;
  llvm::SmallVector<llvm::Value *, 3> Arguments;
  const char *Extension;
};

/// If I is a subgroup builtin. A ballot's result is all four words.
std::optional<SubgroupCall> subgroupCallFor(const llvm::Instruction &I);

/// Whether Entry reduces or votes, which many devices cannot, and never names another lane. It is
/// then right for subgroups of one invocation too, and those need no extension.
bool suitsSingleLanes(const llvm::Function &Entry);

/// What a subgroup builtin of such a kernel gives; null for a barrier. Ask(Symbol, Axis) calls a
/// work-item function.
llvm::Value *
answerForSingleLane(const llvm::CallInst &Call, llvm::IRBuilderBase &B,
                    llvm::function_ref<llvm::Value *(llvm::StringRef, llvm::Value *)> Ask);

} // namespace vkkc
