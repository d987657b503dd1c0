// NVIDIA's driver can pick the other row of a private array by the low bit of a 64-bit value.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t mark --global 4 'rows=[0,1,4294967298,7]' 'columns=[0,4,8,3]' out=zeros:4 \
// RUN:   --print out | FileCheck %s
// CHECK: out = [100000, 10, 1000, 100]
#include <cstdint>
#include <vkk/kernel.h>

[[vkk::kernel]] void mark(const std::uint64_t* rows, const unsigned* columns, unsigned* out) {
  int i = vkk::global_id();
  std::uint64_t grid[2][3] = {};
  grid[static_cast<unsigned>(rows[i]) % 2][columns[i] % 3] = 1;
  for (const auto& row : grid)
    for (std::uint64_t digit : row)
      out[i] = 10 * out[i] + digit;
}
