// What the front end tells the passes about a function or a variable, beside the code.
#pragma once

#include "vkkc/IR/Diagnostics.h"

namespace vkkc {

/// Larger private arrays crash or hang drivers rather than fail.
inline constexpr unsigned MaxPrivateBytes = 512 * 1024;

/// The memory of one invocation whose size the user chooses.
enum class PrivateArea : std::uint8_t { Heap, Stack };

std::optional<unsigned> areaBytes(const llvm::Function &Kernel, PrivateArea Which);
void setAreaBytes(llvm::Function &Kernel, PrivateArea Which, unsigned Bytes);

/// Clang emits no code for a `catch`.
void noteCatch(llvm::Function &F, const SourceFrame &Where);
std::optional<SourceFrame> catchIn(const llvm::Function &F);

/// In the IR such a variable is mutable if it has a constructor.
inline void markDeclaredConst(llvm::GlobalVariable &Variable) {
  Variable.addAttribute("vkk.const");
}
inline bool isDeclaredConst(const llvm::GlobalVariable &Variable) {
  return Variable.hasAttribute("vkk.const");
}

} // namespace vkkc
