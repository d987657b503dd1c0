// Integers that the host works out for a kernel. The module holds a table of their expressions, and
// a kernel reads an entry by calling the builtin that is declared for it.
#pragma once

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostArithmetic.h"

namespace vkkc {

/// The form of an expression in IR, which has the items of its JSON list. Equal ones are one node.
llvm::MDNode *expressionToMetadata(llvm::LLVMContext &Context, const Expression &Tree);
Expression expressionFromMetadata(const llvm::MDNode &Node);

/// The low 32 bits. Which is LaunchValue or PipelineValue.
llvm::CallInst *emitHostValue(llvm::IRBuilderBase &B, const Expression &Value,
                              Builtin Which = Builtin::LaunchValue);
/// All 64 bits of a launch value.
llvm::Value *emitWideHostValue(llvm::IRBuilderBase &B, const Expression &Value);
Expression hostValueOf(const llvm::CallInst &Call);

/// Prints IR as LLVM does, with the expression of each host value in a comment.
void printWithHostValues(llvm::raw_ostream &Out, const llvm::Function &F);
void printWithHostValues(llvm::raw_ostream &Out, const llvm::Module &M);

/// Indices have 64 bits under physical addressing, and otherwise 32.
llvm::Value *asIndex(llvm::IRBuilderBase &B, llvm::Value *Word);
llvm::Value *emitIndex(llvm::IRBuilderBase &B, const Expression &Number);

/// The expression from which emitWideHostValue made Whole, if it did.
std::optional<Expression> wideHostValueOf(llvm::Value *Whole);

/// Turns what emitWideHostValue made into WideValue, which the optimizer cannot take apart, and
/// back.
void keepWideValuesWhole(llvm::Function &F);
void expandWideValues(llvm::Function &F);

/// A zero that the driver cannot see through, to keep it from an optimization that it gets wrong.
llvm::CallInst *emitHiddenZero(llvm::IRBuilderBase &B);
/// The same integer, with that zero mixed in.
llvm::Value *emitHidden(llvm::IRBuilderBase &B, llvm::Value *Integer);
/// Integer must not be a phi.
void hideFromUses(llvm::Instruction &Integer, llvm::function_ref<bool(const llvm::Use &)> Which);

} // namespace vkkc
