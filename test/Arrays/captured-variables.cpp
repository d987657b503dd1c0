// A variable that a callable captures by reference can still give a shape or an array to the
// statements that follow, however many come between.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t.O0 -O0
// RUN: vkkc-run %t.O0 k 'x=[1,2,3]' y=zeros:3 first=0 --print y | FileCheck %s
// RUN: vkkc %s -o %t.O2 -O2
// RUN: vkkc-run %t.O2 k 'x=[1,2,3]' y=zeros:3 first=0 --print y | FileCheck %s
#include <vkk/kernel.h>

using namespace vkk;

static auto sixfold(const auto& a) { return a + a + a + a + a + a; }

// CHECK: y = [72, 144, 216]
[[vkk::array_kernel]] void k(view<const int> x, view<int> y, int first) {
  y = sixfold(sixfold(map([&](int value) { return value + x[first]; }, x)));
  first += 1;
  y(slice(first, none)) = y[0] * x(slice(first, none));
}
