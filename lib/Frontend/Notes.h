// What the source says of its kernels and variables, kept in the module as metadata. So it lasts
// through an object file and a link, when the source's tree is long gone.
#pragma once

#include "vkkc/Manifest/Manifest.h"

#include <llvm/IR/Module.h>

namespace vkkc {

/// Every `extern __shared__` array is this one global.
inline constexpr llvm::StringLiteral DynamicSharedName = "vkk.dynamic_shared";

// In both notes, an empty name stands for the symbol's.

struct KernelNote {
  std::string Name;
  unsigned WarpSize = 0;
  /// Every launch has whole blocks, so no thread need ask whether it is in the range.
  bool HasWholeBlocks = false;
  /// Without places or bindings.
  std::vector<Argument> Arguments;
};

struct VariableNote {
  std::string Name;
  DataType Type;
  std::vector<std::int64_t> Shape;
  bool IsManaged = false;
  bool IsReadOnly = false;
};

void setNote(llvm::Function &Body, const KernelNote &Note);
void setNote(llvm::GlobalVariable &Variable, const VariableNote &Note);
std::optional<KernelNote> noteOn(const llvm::Function &Body);
std::optional<VariableNote> noteOn(const llvm::GlobalVariable &Variable);

} // namespace vkkc
