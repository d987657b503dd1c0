// Which variants a kernel gets, and what the manifest says of each.
#pragma once

#include "Output/Bundle.h"
#include "vkkc/Driver/Driver.h"
#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

/// The plans that use the most of a device come first.
std::vector<VariantPlan> planVariants(const PassContext &Step);

/// A variant with its entry point, workgroup size and grid.
Variant describeLaunch(const Kernel &Description, const VariantPlan &Plan);

std::vector<std::string> writtenArguments(llvm::Function &Entry, const Kernel &Description);
Binding firstFreeBinding(const Kernel &Description);

/// Prints and validates a lowered variant, and adds its modules to the bundle and its variants to
/// Into.
llvm::Error emitVariants(const PassContext &Context, const Invocation &Job, Bundle &Files,
                         Step &Into);

} // namespace vkkc
