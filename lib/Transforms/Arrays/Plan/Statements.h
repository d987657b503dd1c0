#pragma once

#include "Arrays/Plan/Plan.h"

namespace vkkc::arrays {

/// Adds the steps for assignments and evaluations.
class StatementPlanner {
public:
  static std::unique_ptr<StatementPlanner> create(const Planning &With);
  virtual ~StatementPlanner() = default;

  /// The statements run one after another, or not at all. When is the host's part of that
  /// condition.
  virtual void plan(llvm::ArrayRef<Statement> Run, const Expression &When) = 0;
  /// The reductions so far may not have run, or something else may have written their operands.
  virtual void forgetResults() = 0;
};

} // namespace vkkc::arrays
