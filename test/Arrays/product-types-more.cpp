// The rarer types of products.
// SLOW: it builds many pipelines.
// RUN: %python %S/Inputs/product_types.py %s %t
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

#include <complex>

using namespace vkk;

[[vkk::array_kernel]] void brains(view<const float, 2> a, view<const float, 2> b,
                                  view<float, 2> c) {
  c = matmul(cast<bfloat16>(a), cast<bfloat16>(b));
}

[[vkk::array_kernel]] void longs(view<const long, 2> a, view<const long, 2> b, view<long, 2> c) {
  c = matmul(a, b);
}

[[vkk::array_kernel]] void spelled_halves(view<const half, 2> a, view<const half, 2> b,
                                          view<float, 2> c) {
  c = sum(a(slice(), slice(), newaxis) * b, axis<1>);
}

[[vkk::array_kernel]] void unsigned_bytes(view<const unsigned char, 2> a,
                                          view<const unsigned char, 2> b, view<int, 2> c) {
  c = matmul(a, b);
}

[[vkk::array_kernel]] void mixed(view<const short, 2> a, view<const unsigned char, 2> b,
                                 view<int, 2> c) {
  c = matmul(a, b);
}

[[vkk::array_kernel]] void ints(view<const int, 2> a, view<const int, 2> b, view<int, 2> c) {
  c = matmul(a, b);
}

[[vkk::array_kernel]] void masks(view<const bool, 2> a, view<const bool, 2> b, view<bool, 2> c) {
  c = matmul(a, b);
}

[[vkk::array_kernel]] void wide_complexes(view<const std::complex<double>, 2> a,
                                          view<const std::complex<float>, 2> b,
                                          view<std::complex<double>, 2> c) {
  c = matmul(a, b);
}
