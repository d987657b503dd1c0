// Adds to the arguments and bindings that a kernel's description already has.
#pragma once

#include "vkkc/Manifest/Manifest.h"

namespace vkkc {

/// Changes the name if an earlier argument has it, as the members of a parameter pack do.
void addArgument(Kernel &Description, Argument Added);

Binding firstFreeBinding(const Kernel &Description);

} // namespace vkkc
