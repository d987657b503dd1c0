// How the headers answer a NumPy habit that is not C++: with one error, at the user's line.
#pragma once

/// On a declaration that exists only so that its use is an error.
#define VKK_MISTAKE(advice) __attribute__((unavailable(advice)))

/// In place of `delete`, where the type traits must see that the function is deleted.
#ifdef __VKKC__
#define VKK_DELETE(advice) delete (advice)
#else
#define VKK_DELETE(advice) delete
#endif

#define VKK_MASK_ADVICE                                                                            \
  "a[mask] has no fixed shape, so it cannot be read; write where(mask, a, 0), or compress(mask, "  \
  "a, out)"

namespace vkk::detail {

/// The base of views and expressions. <vkk/arrays.h> gives it the members of NumPy's arrays, as
/// mistakes. Here they would hide the functions of those names from a class derived from a view.
template <class Array> struct numpy_members {};

} // namespace vkk::detail
