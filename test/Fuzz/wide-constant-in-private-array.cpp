// A 64-bit constant stored in a private array that is also cleared in words.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t read --global 3 'in=[0,1,5]' out=zeros:3 --print out | FileCheck %s
// CHECK: out = [4294967297, 8, 0]
#include <cstdint>
#include <vkk/kernel.h>

[[vkk::kernel]] void read(const unsigned* in, std::uint64_t* out) {
  int i = vkk::global_id();
  std::uint64_t grid[2][3] = {{0x100000001, in[i] + 7}};
  out[i] = grid[in[i] / 3][in[i] % 3];
}
