// Scatters, sums at indices and selections against NumPy.
// SwiftShader takes minutes to compile these kernels.
// UNSUPPORTED: on-swiftshader
// RUN: %python %S/Inputs/scatters.py %s %t
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void put_rows(view<int, 2, strided> a, view<const long, 2> indices,
                                    view<const int, 2> source) {
  a[indices] = source + 1;
}

[[vkk::array_kernel]] void put_in_itself(view<int> a) { a[a] = flip(a); }

[[vkk::array_kernel]] void add_floats(view<float, 2, strided> a, view<const int> indices,
                                      view<const float, 2> source) {
  add_at(a, indices, source);
}

[[vkk::array_kernel]] void add_longs(view<long> a, view<const int> indices,
                                     view<const long> source) {
  add_at(a, indices, source);
}

[[vkk::array_kernel]] void add_to_itself(view<int> a) { add_at(a, a, a); }

[[vkk::array_kernel]] void count(view<const int> indices, view<int> out) {
  out = bincount(indices, out.size());
}

[[vkk::array_kernel]] void positives(view<const int, 2, strided> x, view<float> out,
                                     view<int> count) {
  count[0] = compress(x > 0, 2 * x, out);
}

[[vkk::array_kernel]] void keep_columns(view<int, 2> x, view<int> count) {
  count[0] = compress(x[0] > 0, x, x, axis<1>);
}
