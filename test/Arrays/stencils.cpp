// An invocation takes several rows of a stencil. These shapes end inside such a set, and inside a
// tile.
// RUN: vkkc %s -o %t --check=bounds
// RUN: %python %S/Inputs/stencils.py %t
#include <vkk/kernel.h>

using vkk::none, vkk::slice, vkk::view;

constexpr slice before(none, -2), inner(1, -1), after(2, none);

[[vkk::array_kernel]] void cross(view<const int, 2> a, view<int, 2> out) {
  out(inner, inner) = a(before, inner) + 2 * a(after, inner) + 3 * a(inner, before);
}

// Its rows are contiguous, so it may be walked as one.
[[vkk::array_kernel]] void columns(view<const int, 2> a, view<int, 2> out) {
  out(inner, slice()) = a(before, slice()) + 2 * a(inner, slice()) + 3 * a(after, slice());
}

[[vkk::array_kernel]] void in_place(view<int, 3> out) {
  out(inner, slice(), inner) += out(before, slice(), after) - out(after, slice(), before);
}
