#pragma once

#include <llvm/IR/IRBuilder.h>

namespace vkkc {

/// An integer as values of one type, least significant first. There are several only of i32.
using Limbs = llvm::SmallVector<llvm::Value *, 2>;

/// Emits arithmetic on integers that fill their limbs.
class LimbArithmetic {
public:
  explicit LimbArithmetic(llvm::IRBuilderBase &B) : B(B) {}

  /// Any but a division or remainder of several limbs.
  Limbs binary(llvm::Instruction::BinaryOps Op, const Limbs &X, const Limbs &Y);
  llvm::Value *compare(llvm::CmpInst::Predicate Relation, const Limbs &X, const Limbs &Y);
  Limbs select(llvm::Value *Condition, const Limbs &Then, const Limbs &Else);

private:
  Limbs addOrSubtract(llvm::Instruction::BinaryOps Op, const Limbs &X, const Limbs &Y);
  Limbs multiply(const Limbs &X, const Limbs &Y);
  Limbs shift(llvm::Instruction::BinaryOps Op, Limbs X, llvm::Value *Amount);

  llvm::IRBuilderBase &B;
};

} // namespace vkkc
