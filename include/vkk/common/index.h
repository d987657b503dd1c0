#pragma once

#include <vkk/common/long.h>

namespace vkk {

/// The type of ids, indices and extents in a kernel.
#ifdef VKK_PHYSICAL_ADDRESSING
using index_t = detail::signed_long;
#else
using index_t = int;
#endif

} // namespace vkk
