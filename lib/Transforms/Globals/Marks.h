// What the passes note on a mutable global.
#pragma once

#include <llvm/IR/GlobalVariable.h>

namespace vkkc {

inline constexpr llvm::StringLiteral FrozenMark = "vkk.frozen", ObstacleMark = "vkk.obstacle";
/// On a function that has run at compile time.
inline constexpr llvm::StringLiteral InitializerMark = "vkk.initializer";

/// The device library is built without `thread_local`, so it names such variables by a prefix.
inline bool isOfInvocation(const llvm::GlobalVariable &Variable) {
  return Variable.isThreadLocal() || Variable.getName().starts_with("__vkk_private_");
}

} // namespace vkkc
