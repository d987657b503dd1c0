#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Warns of a subgroup operation on the way out of a loop. Such code is not part of the loop in the
/// control-flow graph, so it runs after the loop, together with lanes that left in other
/// iterations. It needs Clang's own output, whose loops still carry their source range.
void warnOfLostLanes(llvm::Module &M);

} // namespace vkkc
