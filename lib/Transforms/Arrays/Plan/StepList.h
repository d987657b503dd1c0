// Adds the steps for the statements in hand to the plan.
#pragma once

#include "Arrays/Plan/Plan.h"

namespace vkkc::arrays {

class StepList {
public:
  explicit StepList(const Planning &With) : With(With) {}

  StepPlan &add(StepPlan::Kind Is, llvm::CallInst *At, const Expression &When,
                const std::string &Explanation);
  /// The number of elements. A launch is refused if it needs them, When, and they are too many.
  Expression checkedCount(const Values &Extents, const Statement &Of, const Expression &When = 1);
  /// A region of the scratch buffer.
  llvm::Value *allocate(const Expression &Bytes);
  /// The start of an explanation.
  static std::string heading(const Statement &Of, const Expression &When);

  /// The condition of every step of the statements in hand.
  Expression Limits = 1;
  /// The end of the next step's explanation.
  std::string Split;

private:
  const Planning &With;
};

} // namespace vkkc::arrays
