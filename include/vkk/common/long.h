// The types of `long` and `unsigned long` in a kernel. On Windows those have only 32 bits.
#pragma once

namespace vkk::detail {

#if __SIZEOF_LONG__ == 8
using signed_long = long;
using unsigned_long = unsigned long;
#else
using signed_long = long long;
using unsigned_long = unsigned long long;
#endif

} // namespace vkk::detail
