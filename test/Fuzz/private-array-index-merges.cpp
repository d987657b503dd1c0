// An index into a private array that is one of two constants. An optimizer that runs after pointers
// are lowered must not turn the choice of index back into a choice of pointer. The array must also
// stay ahead of the test that ends invocations outside the range.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t -O0
// RUN: vkkc-run %t pick --global 3 'in=[0,5,3]' out=zeros:3 --print out | FileCheck %s
// RUN: vkkc %s -o %t -O2
// RUN: vkkc-run %t pick --global 3 'in=[0,5,3]' out=zeros:3 --print out | FileCheck %s
// CHECK: out = [0, 65, 203]
#include <vkk/kernel.h>

[[vkk::kernel]] void pick(const unsigned* in, unsigned* out) {
  int i = vkk::global_id();
  unsigned char table[8];
  for (unsigned k = 0; k < 8; ++k)
    table[k] = in[i] * k;
  table[in[i] % 8] = 100;
  unsigned at = 1;
  for (unsigned trip = 0; trip < in[i]; ++trip) {
    out[i] += table[at];
    at = 3;
  }
}
