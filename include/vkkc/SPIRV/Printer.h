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
  /// The overlaps of arguments that it allows for at a cost, unless its plan rules them out.
  std::vector<Expression> HarmfulOverlaps;
  /// Whether it marks a buffer `Coherent`, which holds for the whole device. Under Vulkan's memory
  /// model a buffer is only as coherent as each barrier or fence asks.
  bool BypassesCache = false;
};

struct PrintRequest {
  const Kernel &Description;
  const Variant &Form;
  const VariantPlan &Plan;
  bool DebugInfo = false;
  /// Whether an argument may be reached through the binding of another that shares its buffer.
  bool UsesAliasIds = false;
  bool UsesMemoryModel = false;
};

/// Entry must be verified and structurized.
llvm::Expected<PrintedModule> printForVulkan(llvm::Function &Entry, const PrintRequest &Request);

/// Runs SPIRV-LLVM-Translator, the program at Translator. Entry must be verified, and is emptied.
/// A second module, if there is one, needs no subgroup extension.
llvm::Expected<std::vector<PrintedModule>>
printForOpenCL(llvm::Function &Entry, const PrintRequest &Request, llvm::StringRef Translator);

/// What turns one module into the other. They are few if the two have the same ids, and the same
/// number of instructions apart from decorations.
std::vector<ModuleEdit> editsBetween(llvm::ArrayRef<std::uint32_t> From,
                                     llvm::ArrayRef<std::uint32_t> To);

/// By SPIRV-Tools. A failure is an internal error.
llvm::Error validate(llvm::ArrayRef<std::uint32_t> Words, Target For);

std::string disassemble(llvm::ArrayRef<std::uint32_t> Words);

} // namespace vkkc
