#pragma once

#include <llvm/IR/Instruction.h>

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

} // namespace vkkc
