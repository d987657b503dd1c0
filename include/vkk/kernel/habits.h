// How the headers answer a NumPy habit that is not C++: with one error, at the user's line.
#pragma once

// VKK_MISTAKE follows the declaration of a function that exists only so that its call is an error.
// VKK_DELETE stands for `delete`, where the type traits must see that the function is deleted.
#ifdef __VKKC__
// Clang reports an unavailable member template twice.
#define VKK_MISTAKE(advice) __attribute__((diagnose_if(true, advice, "error")))
#define VKK_DELETE(advice) delete (advice)
#else
#define VKK_MISTAKE(advice) __attribute__((unavailable(advice)))
#define VKK_DELETE(advice) delete
#endif

#define VKK_MASK_ADVICE                                                                            \
  "a[mask] has no fixed shape, so it cannot be read; write where(mask, a, 0), or compress(mask, "  \
  "a, out)"

#define VKK_ARRAY_INDEX_ADVICE                                                                     \
  "an array cannot be an index in parentheses; write a[rows], take(a, columns, axis<1>), or for "  \
  "pairs take(a, rows * a.extent(1) + columns)"

namespace vkk::detail {

/// The base of views and expressions. <vkk/arrays.h> gives it the members of NumPy's arrays, as
/// mistakes. Here they would hide the functions of those names from a class derived from a view.
template <class Array> struct numpy_members {};

} // namespace vkk::detail
