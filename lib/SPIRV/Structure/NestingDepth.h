#pragma once

#include "Structure/ControlTree.h"

namespace vkkc {

/// The depth of Program's conditions or of its scopes and loops, whichever is greater. It counts as
/// lavapipe does, which nests whatever follows an early exit in that exit's `else`.
unsigned nestingDepth(const Sequence &Program);

} // namespace vkkc
