// A driver trusts that a module suits the way it is launched, so an edited manifest must not reach
// it.
#pragma once

#include "vkkc/Manifest/Manifest.h"

#include <span>

namespace vkk::runtime {

/// What the module has that the manifest does not provide for, or nothing. It reads after "which".
std::string module_mismatch(const vkkc::Kernel &kernel, const vkkc::Variant &variant,
                            std::span<const std::byte> module);

} // namespace vkk::runtime
