// PoCL takes the result of its absolute value to be positive, which for the lowest int it is not.
// ALSO-ON-OPENCL:
// RUN: %{needs-workaround}
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t magnitude --global 3 'x=[-2147483648,-5,7]' out=zeros:3 --print out \
// RUN:   | FileCheck %s
// CHECK: out = [715827882, 1, 2]
#include <vkk/kernel.h>

[[vkk::kernel]] void magnitude(const int* x, unsigned* out) {
  int i = vkk::global_id();
  auto bits = static_cast<unsigned>(x[i]);
  out[i] = (x[i] < 0 ? 0 - bits : bits) / 3;
}
