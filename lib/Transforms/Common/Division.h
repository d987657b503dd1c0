// What the passes that replace integer divisions share.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace vkkc {

struct Division {
  llvm::Value *Quotient, *Remainder;
};

/// Of unsigned numbers, at the builder's position.
using DivisionMethod = llvm::function_ref<Division(llvm::IRBuilderBase &, llvm::Value *Dividend,
                                                   llvm::Value *Divisor)>;

bool isSignedDivision(const llvm::Instruction &I);
llvm::Value *negateIf(llvm::IRBuilderBase &B, llvm::Value *Condition, llvm::Value *V);

/// Puts together the quotient and the remainder of the same operands, where one comes first on
/// every path to the other. The first of each group is that one.
std::vector<llvm::SmallVector<llvm::BinaryOperator *, 2>> groupDivisions(llvm::Function &F);

/// Divide gets the operands' magnitudes. Most 64-bit values are sizes and indices, so InWords, if
/// there is one, gets those that fit in 32 bits instead.
void replaceDivisions(llvm::ArrayRef<llvm::BinaryOperator *> Group, DivisionMethod Divide,
                      DivisionMethod InWords = nullptr);

/// Adds one to a quotient that is too small, and otherwise changes nothing.
Division correctOnce(llvm::IRBuilderBase &B, Division Estimate, llvm::Value *Divisor);

} // namespace vkkc
