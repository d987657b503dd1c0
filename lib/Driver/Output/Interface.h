#pragma once

#include "vkkc/Manifest/Manifest.h"

#include <llvm/Support/Error.h>

namespace vkkc {

/// An error for each way in which a host that was written for Old would be wrong for New.
llvm::Error checkInterface(const Manifest &Old, const Manifest &New);

} // namespace vkkc
