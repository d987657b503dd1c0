// Picks a view's elements out of a stretch of its buffer, on the host.
#pragma once

#include "Transfer/CopyLayout.h"

namespace vkk::runtime {

/// `from` and `to` are where the layout's first element lies on each side.
void gather(const CopyLayout &layout, const std::byte *from, std::byte *to);

} // namespace vkk::runtime
