// The functions of <vkk/kernel/arrays/builtins.h>.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace vkkc::arrays {

enum class ArrayBuiltin : std::uint8_t {
  None,
  IsScheduled,
  MayShare,
  Broadcast,
  BroadcastTo,
  Value,
  Load,
  Position,
  Map,
  Reduce,
  Assign,
  Evaluate,
};

ArrayBuiltin arrayBuiltinOf(const llvm::Value *V);

/// In an order that has each after those that dominate it.
std::vector<llvm::CallInst *> arrayCallsOf(llvm::Function &F, ArrayBuiltin Which);

llvm::CallInst *emitArrayBuiltin(llvm::IRBuilderBase &B, ArrayBuiltin Which,
                                 llvm::ArrayRef<llvm::Value *> Arguments);

/// For a call of Broadcast or BroadcastTo.
llvm::StringRef shapeProblem(const llvm::CallInst &Check);

} // namespace vkkc::arrays
