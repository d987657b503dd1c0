// The functions of <vkk/kernel/arrays/builtins.h>.
#pragma once

#include "Arrays/HostInteger.h"
#include "vkk/kernel/builtin_codes.h"

#include <llvm/IR/IRBuilder.h>

namespace vkkc::arrays {

enum class ArrayBuiltin : std::uint8_t {
  None,
  Watch,
  EnterCallable,
  Leave,
  IsScheduled,
  MayShare,
  /// Made here: (low word, high word) of a 64-bit launch value, kept whole for HostValues.
  WideValue,
  Index,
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

/// Indices have 64 bits under physical addressing, and otherwise 32.
llvm::Value *asIndex(llvm::IRBuilderBase &B, llvm::Value *Word);
llvm::Value *emitIndex(llvm::IRBuilderBase &B, const HostInteger &Number);
llvm::Value *emitId(llvm::IRBuilderBase &B, vkk::builtin::id_kind Kind, unsigned Axis = 0);

/// Turns what emitWideHostValue made into WideValue, and back.
void keepWideValuesWhole(llvm::Function &F);
void expandWideValues(llvm::Function &F);

/// For a call of Broadcast or BroadcastTo.
llvm::StringRef shapeProblem(const llvm::CallInst &Check);

} // namespace vkkc::arrays
