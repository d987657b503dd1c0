// Which variants a kernel gets, and what the manifest says of each.
#pragma once

#include "Output/Bundle.h"
#include "vkkc/Driver/Driver.h"
#include "vkkc/SPIRV/Printer.h"

namespace vkkc {

/// One lowering of a kernel, which serves OpenCL or every Vulkan target.
struct VariantPlan {
  std::vector<Target> Targets;
  NativeSupport Native;
  /// If not, it is left out when it needs a denied feature, since a plainer one follows.
  bool IsLastResort = true;
  /// An array step reduces with shuffles, in subgroups that are full.
  bool HasSubgroupTrees = false;
  /// What it assumes of a launch.
  std::optional<Expression> When = std::nullopt;
};

/// The plans that use the most of a device come first.
std::vector<VariantPlan> planVariants(llvm::Function &Entry, const Kernel &Description,
                                      const CompileOptions &Options);

/// 64-bit atomics and subgroup operations cannot be done in pairs of words.
llvm::Error requireWideIntegers(llvm::Function &Entry, const CompileOptions &Options,
                                NativeSupport &Native);

/// A variant with its entry point, workgroup size and grid.
Variant describeLaunch(const Kernel &Description, Target For);

std::vector<std::string> writtenArguments(llvm::Function &Entry, const Kernel &Description);
Binding firstFreeBinding(const Kernel &Description);

/// Prints and validates Entry, and adds its modules to the bundle and its variants to Into.
llvm::Error emitVariants(llvm::Function &Entry, const PrintRequest &Request,
                         const VariantPlan &Plan, const Invocation &Job, Bundle &Files, Step &Into);

} // namespace vkkc
