// The strings of einsum, and outer. A product in an ordinary kernel is a loop.
// RUN: %python %S/Inputs/einsum.py %s %t
// RUN: %python %S/Inputs/einsum.py %s %t --host "%cxx"
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void of_one(view<const int, 3> a, view<int, 2> diagonal, view<int> traces,
                                  view<int, 3> sorted) {
  diagonal = einsum<"iji->ji">(a);
  traces = einsum<"i...i">(a);
  sorted = einsum<"cBa">(a);
}

[[vkk::array_kernel]] void of_three(view<const int, 2> a, view<const int, 2> b, view<const int> x,
                                    view<int> y, view<int> form) {
  y = einsum<"ij, jk, k -> i">(a, b, x);
  form[0] = einsum<"i,i,j,j->">(x, x, y, y);
}

[[vkk::array_kernel]] void outer_of(view<const int, 2> a, view<const int> x, view<int, 2> c) {
  c = outer(a, x + 1);
}

[[vkk::kernel]] void alone(view<const int, 3> a, view<const int, 2> b, view<const int> x,
                           view<int, 3> c, view<int, 2> y) {
  c = matmul(a, b);
  y = einsum<"...ij,j">(c, x) + matmul(x, transpose<0, 2, 1>(c));
}
