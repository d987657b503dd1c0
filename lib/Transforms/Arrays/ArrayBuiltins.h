// The functions of <vkk/kernel/arrays/builtins.h>.
#pragma once

#include "Arrays/Graph.h"
#include "vkk/kernel/builtin_codes.h"
#include "vkkc/IR/HostValues.h"

#include <llvm/IR/IRBuilder.h>

namespace vkkc::arrays {

enum class ArrayBuiltin : std::uint8_t {
  None,
  Watch,
  EnterCallable,
  Leave,
  IsScheduled,
  MayShare,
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

/// Assign or Evaluate, which writes through its first operand.
bool isStatement(ArrayBuiltin Which);
/// The kind of node that it describes, if it describes one.
std::optional<Node::Kind> nodeKindOf(ArrayBuiltin Which);

/// In an order that has each after those that dominate it.
std::vector<llvm::CallInst *> arrayCallsOf(llvm::Function &F, ArrayBuiltin Which);

llvm::CallInst *emitArrayBuiltin(llvm::IRBuilderBase &B, ArrayBuiltin Which,
                                 llvm::ArrayRef<llvm::Value *> Arguments);

llvm::Value *emitId(llvm::IRBuilderBase &B, vkk::builtin::id_kind Kind, unsigned Axis = 0);

/// For a call of Broadcast or BroadcastTo.
llvm::StringRef shapeProblem(const llvm::CallInst &Check);

} // namespace vkkc::arrays
