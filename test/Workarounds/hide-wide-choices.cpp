// NVIDIA's driver can saturate each half of a 64-bit difference alone.
// ALSO-ON-OPENCL:
// RUN: %{needs-workaround} -O0
// DEFINE: %{check} = vkkc-run %t subtract --global 3 \
// DEFINE:   'in=[5,11833385596338831363,18446744069414584320]' out=zeros:3x4 --print out \
// DEFINE:   | FileCheck %s
// RUN: vkkc %s -o %t -O0 && %{check}
// RUN: vkkc %s -o %t -O2 && %{check}
// CHECK{LITERAL}: out = [[0, 0, 0, 11833385594643114606],
// CHECK-SAME: [1695716762, 0, 0, 18446744073709551615],
// CHECK-SAME: [6613358474771469719, 0, 6613358473075752957, 18446744073709551615]]
#include <cstdint>
#include <vkk/kernel.h>

using std::uint64_t;

[[vkk::kernel]] void subtract(const uint64_t* in, vkk::view<uint64_t, 2> out) {
  constexpr uint64_t large = 0xa438a1809aed6a69;
  int i = vkk::global_id();
  uint64_t x = in[i], small = x % 0x100000000;
  out(i, 0) = x < large ? 0 : x - large;
  out(i, 1) = small < large ? 0 : small - large;
  out(i, 2) = (x > in[1] ? x : in[1]) - in[1];
  out(i, 3) = x + large < x ? ~uint64_t{0} : x + large;
}
