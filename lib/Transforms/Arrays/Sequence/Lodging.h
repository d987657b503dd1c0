// A temporary that only dispatches touch, and that is then copied whole to a target, can be made in
// the target itself. That saves `y = cumsum(x)` half of its traffic.
#pragma once

#include "Arrays/Plan/Plan.h"

namespace vkkc::arrays {

struct Lodging {
  llvm::Value *Temporary;
  llvm::Value *Target;
  /// If it holds, the dispatches use Target, and the copy is left out.
  Expression When;
};

/// By the calls that they concern: the temporary's reservation, its dispatches and the copy.
/// Ordered has the kernel's instructions in the order in which they are planned.
llvm::DenseMap<const llvm::Instruction *, Lodging>
findLodgings(const Planning &With, llvm::ArrayRef<llvm::Instruction *> Ordered);

/// For a call of ArrayBuiltin::Reserve.
Expression reservedBytes(const llvm::CallInst &Reservation, HostTranslator &Host);

} // namespace vkkc::arrays
