// A statement that has two versions gives the same in each.
// RUN: %python %S/Inputs/versions.py %s %t
// RUN: vkkc %s --explain | FileCheck %s
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

using namespace vkk;

// CHECK: short inner reductions, which it computes in place
// CHECK: this version is for other shapes
[[vkk::array_kernel]] void pairs(view<const int, 2, strided> x, view<int> nearest,
                                 view<int> total) {
  auto reach = max(abs(x(slice(), newaxis) + x), axis<2>);
  nearest = argmin(reach, axis<1>);
  total[0] = int(sum(reach));
}

// CHECK: large products, whose costly factors it stores
// CHECK: this version is for other shapes
[[vkk::array_kernel]] void scaled(view<const int, 2> a, view<const int, 2> b, view<int, 2> c) {
  c = matmul(a / (1 + max(abs(a), axis<0>) / 9), b);
}
