#pragma once

#include "ControlTree.h"

namespace vkkc {

/// lavapipe nests whatever follows an early exit in that exit's `else`, and silently ignores
/// conditions that are more than 80 deep. Where it would get deep, this puts exits together in a
/// scope, after which they count as one.
void groupEarlyExits(Sequence &Program);

} // namespace vkkc
