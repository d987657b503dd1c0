#pragma once

#include "Output/Bundle.h"
#include "vkkc/Driver/Driver.h"
#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

/// Prints and validates a lowered variant, and adds its modules to the bundle and its variants to
/// Into. The files' names start with Stem.
llvm::Error emitVariants(const PassContext &Context, const Invocation &Job, const std::string &Stem,
                         Bundle &Files, Step &Into);

} // namespace vkkc
