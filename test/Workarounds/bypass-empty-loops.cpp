// The step is 0 or at least 256, so LLVM peels one round and leaves an empty loop for a step of 0.
// ALSO-ON-OPENCL:
// RUN: %{needs-workaround}
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t bits --global 8 'x=[0,1,40,3,29,5,6,28]' n=1 --print x | FileCheck %s
// CHECK: x = [268435456, 64, 32, 0, 8, 0, 2, 1]
#include <vkk/kernel.h>

[[vkk::kernel, vkk::workgroup_size(8)]] void bits(vkk::view<unsigned> x, unsigned n) {
  auto masks = vkk::shared<unsigned, 8>();
  int id = vkk::local_id();
  unsigned mask = 0;
  for (unsigned bit = x[id]; bit < 29; bit += n * 256)
    mask |= 1U << bit;
  masks[id] = mask;
  vkk::barrier();
  x[id] = masks[7 - id];
}
