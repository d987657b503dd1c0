// The rest of NumPy, for array kernels. These names are kept out of <vkk/kernel.h>, so that they
// cannot clash with those of a program that does not ask for them.
#pragma once

#include <vkk/kernel.h>

#include <vkk/arrays/ordering.h>
#include <vkk/arrays/products.h>
#include <vkk/arrays/shaping.h>
#include <vkk/arrays/temporary.h>

#ifdef __VKKC__
namespace vkk::builtin {
/// Tells the compiler that the program expects no bundle of format version 1.
[[gnu::used]] inline const char uses_array_programs __asm__("vkk.array_programs") = 1;
} // namespace vkk::builtin
#endif
