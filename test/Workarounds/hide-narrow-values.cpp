// NVIDIA's driver computes in 8 or 16 bits where it sees that a value was loaded with that width.
// ALSO-ON-OPENCL:
// RUN: %{needs-workaround}
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t count_bits --global 3 'in=[65535,258,0]' 'limit=[16,2,-1]' out=zeros:3 \
// RUN:   --print out | FileCheck %s --check-prefix=BITS
// RUN: vkkc-run %t negate --global 3 'in=[128,1,0]' 'other=[1,0,2]' out=zeros:3 --print out \
// RUN:   | FileCheck %s --check-prefix=NEGATE
// RUN: vkkc-run %t at_least_once --global 4 'in=[4,65533,6,7]' 'other=[1,1,1,1]' out=zeros:4 \
// RUN:   --print out | FileCheck %s --check-prefix=ONCE
// BITS: out = [1, 1, 0]
// NEGATE: out = [-127, -1, 2]
// ONCE: out = [1, 1, 12, 123]
#include <bit>
#include <cstdint>
#include <vkk/kernel.h>

[[vkk::kernel]] void count_bits(const std::uint16_t* in, const int* limit, int* out) {
  int i = vkk::global_id();
  out[i] = static_cast<std::int8_t>(limit[i]) >= std::popcount(in[i]) ? 1 : 0;
}

[[vkk::kernel]] void negate(const std::uint8_t* in, const int* other, int* out) {
  int i = vkk::global_id();
  out[i] = static_cast<std::int16_t>(other[i] | static_cast<std::int8_t>(-in[i]));
}

[[vkk::kernel]] void at_least_once(const std::uint16_t* in, const unsigned* other, unsigned* out) {
  int i = vkk::global_id();
  unsigned trips = 0;
  do
    out[i] = 10 * out[i] + trips + other[i];
  while (++trips < in[i] % 4U);
}
