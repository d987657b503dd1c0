// NVIDIA's driver divides 64-bit numbers in a subroutine, and can reuse one call's result for the
// next.
// RUN: %{needs-workaround}
// DEFINE: %{check} = vkkc-run %t look_up --global 1 'x=[31,68,7]' 'reals=[16,49]' n=7 \
// DEFINE:   'table=[0,10,20,30,40,50,60,70,80,90]' out=zeros:5x2 --print out | FileCheck %s
// RUN: vkkc %s -o %t && %{check}
// RUN: vkkc %s -o %t --fast-math && %{check}
// RUN: vkkc %s -o %t --fast-math --addressing=physical && %{check}
// RUN: vkkc %s --addressing=physical --emit=llvm | not grep -E '[su](div|rem) i64'
// CHECK{LITERAL}: out = [[30, 50], [40, 50], [20, 60], [20, 70], [40, 70]]
#include <cmath>
#include <cstdint>
#include <vkk/kernel.h>

using std::int64_t;

[[vkk::kernel]] void look_up(const int64_t* x, const double* reals, int64_t n, const int* table,
                             vkk::view<int, 2> out) {
  VKK_UNROLL for (int k = 0; k < 2; ++k) {
    out(0, k) = table[x[k] % x[2]];
    out(1, k) = table[static_cast<std::uint64_t>(x[k]) % 9];
    out(2, k) = table[x[k] / 11];
    out(3, k) = table[static_cast<int64_t>((reals[k] + 1) / static_cast<double>(n))];
    out(4, k) = table[static_cast<int64_t>(std::sqrt(reals[k] + 1))];
  }
}
