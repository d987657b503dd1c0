#pragma once

#include "Arrays/Sequence/StepFunction.h"

namespace vkkc::arrays {

struct Grid {
  Expression WorkgroupSize = 1;
  std::array<Expression, 2> Groups{1, 1};
};

/// For a step that statements were planned into.
Grid emitStep(StepFunction &Into, const StepPlan &Step, HostTranslator &Host);

} // namespace vkkc::arrays
