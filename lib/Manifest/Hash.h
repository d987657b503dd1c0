#pragma once

#include "vkkc/Manifest/Expression.h"

namespace vkkc {

/// The 128 bits of XXH3.
Expression::Digest digestOf(std::span<const std::byte> Bytes);

} // namespace vkkc
