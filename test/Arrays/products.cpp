// Every schedule of a product, with its producers and consumers, on shapes at their edges.
// RUN: %python %S/Inputs/products.py %s %t
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void plain(view<const float, 2> a, view<const float, 2> b, view<float, 2> c) {
  c = matmul(a, b);
}

[[vkk::array_kernel]] void any_layout(view<const float, 2, strided> a,
                                      view<const float, 2, strided> b, view<float, 2, strided> c) {
  c = matmul(a, b);
}

[[vkk::array_kernel]] void fused(view<const float, 2> a, view<const float> gain,
                                 view<const float, 2> b, view<const float> bias, float alpha,
                                 view<float, 2> c) {
  c = alpha * maximum(matmul(transpose(a) * gain, abs(transpose(b))) + bias, 0) + 2 * c;
}

[[vkk::array_kernel]] void vectors(view<const float, 2> a, view<const float> x, view<const float> y,
                                   view<float> ax, view<float> ya, view<float> yax) {
  ax += matmul(a, 2 * x);
  ya = matmul(y, a);
  yax[0] = matmul(ya, x);
}

[[vkk::array_kernel]] void batched(view<const float, 4> a, view<const float, 3> b,
                                   view<float, 4> c) {
  c = matmul(a, b);
}

[[vkk::array_kernel]] void shortest(view<const float, 2> a, view<const float, 2> b, float toll,
                                    view<float, 2> c) {
  c = min(a(slice(), slice(), newaxis) + b + toll, axis<1>);
}

[[vkk::array_kernel]] void convolved(view<const float, 4> x, view<const float, 4> w,
                                     view<float, 4> y) {
  y = einsum<"nhwcij,ijco->nhwo">(sliding_window(pad(x, 1, axis<1, 2>), 3, axis<1, 2>), w);
}

[[vkk::array_kernel]] void squared(view<float, 2> a) { a = matmul(a, a); }

[[vkk::array_kernel]] void reused(view<const float, 2> table, view<const int> rows,
                                  view<const float, 2> b, view<float, 2> c, view<float> sums) {
  auto product = sum(table[rows](slice(), slice(), newaxis) * b, axis<1>);
  c = product + 1;
  sums = sum(product, axis<1>);
}

[[vkk::array_kernel]] void below_best(view<const float, 2> a, view<const float, 2> b,
                                      view<float, 2> c) {
  auto product = matmul(a, b);
  c = product - max(product, axis<1>, keepdims);
}
