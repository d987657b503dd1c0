// Doubling an index drops its top bit, so an optimizer may leave anything there. NVIDIA's driver
// can then compare the undoubled index with each position of a private array.
// ALSO-ON-OPENCL:
// RUN: %{needs-workaround}
// DEFINE: %{arguments} = --global 4 'in=[1,3,5,0,4,2,2,2]' out=zeros:4 --print out
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t in_private %{arguments} | FileCheck %s
// RUN: vkkc-run %t in_constant %{arguments} | FileCheck %s
// RUN: vkkc-run %t in_shared %{arguments} | FileCheck %s
// CHECK: out = [30, 50, 10, 10]
#include <vkk/kernel.h>

static unsigned even_position(const unsigned* in) {
  unsigned first = in[vkk::global_id()], second = in[vkk::global_id() + 3];
  return 2 * (first < 3 ? first : second - 2);
}

[[vkk::kernel]] void in_private(const unsigned* in, unsigned* out) {
  unsigned values[6];
  for (unsigned k = 0; k < 6; ++k)
    values[k] = 5 * in[7] * (k + 1);
  out[vkk::global_id()] = values[even_position(in)];
}

[[vkk::kernel]] void in_constant(const unsigned* in, unsigned* out) {
  static constexpr unsigned values[] = {10, 20, 30, 40, 50, 60};
  out[vkk::global_id()] = values[even_position(in)];
}

[[vkk::kernel, vkk::workgroup_size(4)]] void in_shared(const unsigned* in, unsigned* out) {
  auto values = vkk::shared<unsigned, 8>();
  for (unsigned k = vkk::local_id(); k < 8; k += 4)
    values[k] = 10 * (k + 1);
  vkk::barrier();
  out[vkk::global_id()] = values[even_position(in)];
}
