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
  Require,
  Broadcast,
  BroadcastTo,
  Stretchable,
  SliceStart,
  Value,
  Load,
  Position,
  Map,
  Reduce,
  Gather,
  Choice,
  Temporary,
  Assign,
  Evaluate,
  Dispatch,

  // Made by passes.
  Result,  ///< (an evaluation, byte offset): a part of its element. The evaluation's pointer is
           ///< null.
  Region,  ///< (number): the address of a region of the scratch buffer.
  Reserve, ///< (region, bytes of an element, extents...): where a temporary is made.
  Capture, ///< (pointer, value, ...): what the next statement's callables find in private memory.
};

/// The operands of ArrayBuiltin::Require.
enum RequireOperand : std::uint8_t { RequireHolds, RequireProblem, RequireFirst, RequireSecond };

/// The operands of ArrayBuiltin::Dispatch.
enum DispatchOperand : std::uint8_t {
  DispatchPurpose,
  DispatchFunction,
  DispatchClosure,
  DispatchWorkgroupSize,
  DispatchGroups,
};

ArrayBuiltin arrayBuiltinOf(const llvm::Value *V);

/// Assign, Evaluate or Dispatch.
bool isStatement(ArrayBuiltin Which);
/// The kind of node that it describes, if it describes one.
std::optional<Node::Kind> nodeKindOf(ArrayBuiltin Which);

/// In an order that has each after those that dominate it.
std::vector<llvm::CallInst *> arrayCallsOf(llvm::Function &F, ArrayBuiltin Which);

llvm::CallInst *emitArrayBuiltin(llvm::IRBuilderBase &B, ArrayBuiltin Which,
                                 llvm::ArrayRef<llvm::Value *> Arguments,
                                 llvm::Type *Result = nullptr);
llvm::CallInst *emitRequire(llvm::IRBuilderBase &B, llvm::Value *Holds, llvm::StringRef Problem,
                            llvm::Value *First, llvm::Value *Second);
/// An operand that is a string literal.
llvm::StringRef textOperand(const llvm::CallInst &Call, unsigned Index);
/// Replaces a call of Require by a fault on the device.
void expandRequire(llvm::CallInst *Require);

inline constexpr llvm::StringLiteral IndexProblem = "an index is out of bounds";

llvm::Value *emitId(llvm::IRBuilderBase &B, vkk::builtin::id_kind Kind, unsigned Axis = 0);

/// For a call of Broadcast or BroadcastTo.
llvm::StringRef shapeProblem(const llvm::CallInst &Check);

} // namespace vkkc::arrays
