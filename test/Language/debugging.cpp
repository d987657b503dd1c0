// Bounds checks, assert and printf reach the host.
// ALSO-ON-OPENCL:
// RUN: %python %S/Inputs/debugging.py %s %t %cxx
#include <vkk/kernel.h>

using vkk::view;

/// Reads or writes element `index` of one kind of array. Each has its own extent.
[[vkk::kernel]] [[vkk::workgroup_size(2, 1, 1)]] void stray(int kind, int index, view<int> a,
                                                            view<int, 2> grid) {
  auto tile = vkk::shared<int, 2, 6>();
  auto own = vkk::local<int, 7>();
  vkk::vec<int, 2> pair(1);
  if (vkk::local_id() == 1) {
    switch (kind) {
    case 0: a[index] = 1; break;
    case 1: grid(0, index) = 1; break;
    case 2: a(vkk::slice(1, 4))[index] = 1; break;
    case 3: a[0] = tile(0, index) = 1; break;
    case 4: a[0] = own[index] + 1; break;
    default: a[0] = pair[index]; break;
    }
  }
  vkk::barrier();
}

[[vkk::kernel]] void report(view<const int> values) {
  int value = values[vkk::global_id()];
  assert(value >= 0);
  if (value == 42)
    printf("%s %d is %5.2f, %#x\n", "value", vkk::global_id(), float(value) / 8, unsigned(value));
}
