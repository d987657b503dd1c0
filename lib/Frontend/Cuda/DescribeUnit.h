#pragma once

#include "vkkc/Frontend/Frontend.h"

namespace vkkc {

/// Fills in the unit's kernels and variables from the notes in its module.
llvm::Error describeUnit(TranslationUnit &Unit, const CompileOptions &Options);

} // namespace vkkc
