// The table of passes, and the one way to run them.
#pragma once

#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

enum class Stage : std::uint8_t {
  Prepare,   ///< Once for each source file.
  Entry,     ///< Once for each kernel.
  Inline,    ///< For an array kernel, and then for each step.
  Arrays,    ///< For an array kernel.
  Simplify,  ///< For each step.
  Memory,    ///< For each step.
  Legalize,  ///< For each variant.
  Structure, ///< For each variant for Vulkan.
};

struct Pass {
  Stage In;
  llvm::StringRef Name;
  llvm::Error (*Run)(PassContext &);
  bool (*Applies)(const PassContext &);
  /// Kernels compile without it, and keep their meaning.
  bool IsOptional = false;
  /// If there are any, it runs only for a variant that needs one of them.
  WorkaroundSet Serves = {};
};

/// In the order of the pipeline. A pass that runs twice has two rows.
llvm::ArrayRef<Pass> passTable();
/// The first row with that name, or null.
const Pass *findPass(llvm::StringRef Name);
llvm::StringRef stageName(Stage Which);

/// Whether the options and the variant call for the pass.
bool isEnabled(const Pass &Which, const PassContext &Context);

/// Runs it whether or not it is enabled, and then prints the IR if the options ask for that.
llvm::Error runPass(const Pass &Which, PassContext &Context);

/// Runs the passes that are enabled, and verifies what they leave.
llvm::Error runStage(Stage Which, PassContext &Context);

} // namespace vkkc
