// Turns a lowered kernel into SPIR-V, for Vulkan or OpenCL.
#pragma once

#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Lowering.h"

#include <map>

namespace vkkc {

struct PrintedModule {
  std::vector<std::uint32_t> Words;
  /// Each optional feature that it needs, with the first place that needs it.
  std::map<std::string, CallChain> Features;
  std::vector<std::string> OptionalFeatures;
  std::set<MatrixShape> Matrices;
  std::set<MatrixType> MatrixTypes;
  /// What it assumes of a launch.
  std::optional<Expression> When;
};

struct PrintRequest {
  const Kernel &Description;
  const Variant &Form;
  const VariantPlan &Plan;
  bool DebugInfo = false;
  /// Whether to ask for NaN, infinity, signed zero and subnormals to be kept.
  bool KeepsSpecialValues = true;
  /// Whether an argument may be reached through the binding of another that shares its buffer.
  bool UsesAliasIds = false;
};

/// Entry must be verified and structurized. The modules differ only in their float controls and in
/// what they assume of overlap; the best is first, and the last needs and assumes nothing.
llvm::Expected<std::vector<PrintedModule>> printForVulkan(llvm::Function &Entry,
                                                          const PrintRequest &Request);

/// Runs SPIRV-LLVM-Translator, the program at Translator. Entry must be verified, and is emptied.
/// A second module, if there is one, needs no subgroup extension.
llvm::Expected<std::vector<PrintedModule>>
printForOpenCL(llvm::Function &Entry, const PrintRequest &Request, llvm::StringRef Translator);

/// By SPIRV-Tools. A failure is an internal error.
llvm::Error validate(llvm::ArrayRef<std::uint32_t> Words, Target For);

std::string disassemble(llvm::ArrayRef<std::uint32_t> Words);

} // namespace vkkc
