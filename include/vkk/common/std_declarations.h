// The names from the standard library that the kernel headers refer to. On a device they are only
// declared, which spares the parser some thousands of lines.
#pragma once

#ifdef __VKKC__
#include <__atomic/memory_order.h>

_LIBCPP_BEGIN_NAMESPACE_STD
template <class> class numeric_limits;
struct random_access_iterator_tag;
namespace ranges {
template <class> extern const bool enable_borrowed_range;
template <class> extern const bool disable_sized_range;
} // namespace ranges
_LIBCPP_END_NAMESPACE_STD
#else
#include <atomic>
#include <limits>
#include <span>
#endif
