#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace vkkc {

/// Runs SPIRV-LLVM-Translator, the program at Translator. Subgroups need SPIR-V 1.3.
llvm::Expected<std::vector<std::uint32_t>>
translate(const llvm::Module &Kernel, llvm::StringRef Translator, bool UsesSubgroups);

} // namespace vkkc
