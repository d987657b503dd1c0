// Sorts and searches against NumPy, on rows that one workgroup sorts and on longer ones.
// SwiftShader takes minutes to compile these kernels.
// UNSUPPORTED: on-swiftshader
// RUN: %python %S/Inputs/sorts.py %s %t
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void sorted(view<const float, 2, strided> x, view<float, 2> out) {
  out = sort(x);
}

[[vkk::array_kernel]] void order(view<const int, 3> x, view<int, 3> out) {
  out = argsort(x ^ 5, axis<1>);
}

[[vkk::array_kernel]] void largest(view<const float, 2> x, int k, view<float, 2> values,
                                   view<int, 2> indices) {
  auto [best, places] = top_k(x, k);
  values = best;
  indices = places;
}

[[vkk::array_kernel]] void places(view<const float> table, view<const float, 2, strided> x,
                                  view<int, 2> left, view<int, 2> right, view<int> single) {
  left = searchsorted(table, x);
  right = searchsorted(table, x, side::right);
  single[0] = searchsorted(2 * table, 1.0);
}

[[vkk::array_kernel]] void places_in_rows(view<const int, 2> table, view<const unsigned, 2> x,
                                          view<int, 2> out) {
  out = searchsorted(table, x);
}
