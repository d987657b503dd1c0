// Which variants a kernel gets, and what the manifest says of each.
#pragma once

#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

/// The plans that use the most of a device come first. A fallback is a last plan that emulates
/// 64-bit integers and narrow storage.
std::vector<VariantPlan> planVariants(const PassContext &Step, bool AddsFallback);

/// For a form of an array step that has cooperative matrices, and a plain form after it.
VariantPlan planMatrixVariant(const PassContext &Step, const Expression &When);

/// A variant with its entry point, workgroup size and grid.
Variant describeLaunch(const Kernel &Description, const VariantPlan &Plan);

std::vector<std::string> writtenArguments(llvm::Function &Entry, const Kernel &Description);

} // namespace vkkc
