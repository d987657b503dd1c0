// Products of each type. lavapipe has cooperative matrices for the 8- and 16-bit ones.
// SLOW: it repeats products.cpp for other types.
// RUN: %python %S/Inputs/product_types.py %s %t
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

#include <complex>

using namespace vkk;

template <class A, class B>
using product_of = decltype(matmul(detail::some<view<A>>(), detail::some<view<B>>()));
static_assert(__is_same(product_of<half, _Float16>, float));
static_assert(__is_same(product_of<short, unsigned char>, int));
static_assert(__is_same(product_of<int, unsigned>, long));
static_assert(__is_same(product_of<bool, bool>, bool));
static_assert(__is_same(product_of<std::complex<float>, double>, std::complex<double>));

[[vkk::array_kernel]] void halves(view<const half, 2> a, view<const half, 2> b,
                                  view<const float> bias, view<float, 2> c) {
  c = matmul(a, b) + bias;
}

[[vkk::array_kernel]] void bytes(view<const signed char, 2> a, view<const signed char, 2> b,
                                 view<int, 2> c) {
  c = einsum<"ki,jk->ij">(a, b);
}

[[vkk::array_kernel]] void doubles(view<const double, 2> a, view<const float, 2> b,
                                   view<double, 2> c) {
  c = matmul(a, b);
}

[[vkk::array_kernel]] void complexes(view<const std::complex<float>, 2> a,
                                     view<const std::complex<float>, 2> b,
                                     view<std::complex<float>, 2> c) {
  c = matmul(conj(a), b);
}
