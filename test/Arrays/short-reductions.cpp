// A reduction inside another gives the same whether it is computed in place or stored.
// RUN: %{compare} %S/Inputs/short_reductions.py %s %t
// RUN: vkkc %s --explain | FileCheck %s
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

using namespace vkk;

// CHECK: computes short reductions in place
// CHECK: stores the inner reductions
[[vkk::array_kernel]] void pairs(view<const int, 2, strided> x, view<int> nearest,
                                 view<int> total) {
  auto reach = max(abs(x(slice(), newaxis) + x), axis<2>);
  nearest = argmin(reach, axis<1>);
  total[0] = int(sum(reach));
}
