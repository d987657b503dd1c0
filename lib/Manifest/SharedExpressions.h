// A kernel's `expressions`: the table of subexpressions that `["shared", N]` refers to. It exists
// only in JSON, so nothing else in the compiler or the runtime has to follow references.
#pragma once

#include "Json.h"

namespace vkkc {

/// Moves the subexpressions that the kernel repeats into its table. Returns whether there are any.
bool shareExpressions(Json &Kernel);

/// Writes each reference out in full, within the limits of a manifest. Returns whether any kernel
/// has a table.
bool expandExpressions(nlohmann::json &Document);

} // namespace vkkc
