#pragma once

#include "Arrays/Plan/Plan.h"
#include "vkkc/Transforms/Arrays.h"

namespace vkkc::arrays {

/// A copy of Entry that runs the scalar code up to the step's place, and then the step.
ArrayStep emitStep(llvm::Function &Entry, const Plan &Whole, const StepPlan &Step,
                   HostTranslator &Host);

} // namespace vkkc::arrays
