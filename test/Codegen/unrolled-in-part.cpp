// Loops that are unrolled in part run each round once, whatever their count.
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
// RUN: vkkc %s --emit=llvm --coarsen=1 | FileCheck %s
#include "../Library/Inputs/results.h"

using Exact = vkk::view<int, 2>;
using Close = vkk::view<float, 2>;

// CHECK-LABEL: define {{.*}}cycles
// CHECK-NOT: {{[su]rem}}
[[vkk::kernel]] void cycles(Inputs inputs, Exact exact, Close close) {
  const int* in = inputs[vkk::global_id()].data();
  int rounds = vkk::global_id(), last[3] = {1, 2, 3};
  for (int i = 0; i < rounds; ++i)
    last[i % 3] = last[(i + 1) % 3] / 2 - last[(i + 2) % 3] / 4 + in[i];
  unsigned bytes = 0;
  for (int i = 61; i > 64 - rounds && in[i] < 900; --i)
    bytes += unsigned(in[0]) >> 8 * (i & 3) & 255;
  Results(exact, close)(last[0], last[1], last[2], bytes);
}

// A remainder's cycle breaks where its operand changes sign or wraps round.
// CHECK-LABEL: define {{.*}}broken_cycles
[[vkk::kernel]] void broken_cycles(Inputs inputs, Exact exact, Close close) {
  const int* in = inputs[vkk::global_id()].data();
  int rounds = vkk::global_id(), total = 0, wrapped = 0, narrow = 0;
  for (int i = -7; i < rounds - 7; ++i)
    total += in[i + 7] * (i % 3);
  for (unsigned i = -7U; i != rounds - 7U; ++i)
    wrapped += in[i + 7] * int(i % 3);
  for (unsigned char i = 250; i != rounds; ++i)
    narrow += in[i & 63] * (i % 3);
  Results(exact, close)(total, wrapped, narrow);
}

// CHECK-LABEL: define {{.*}}cycles_at_a_barrier
// CHECK-NOT: {{[su](div|rem)}}
[[vkk::kernel, vkk::workgroup_size(16)]] void cycles_at_a_barrier(Inputs inputs, Exact exact,
                                                                  Close close) {
  auto rows = vkk::shared<int, 3, 16>();
  int lane = vkk::local_id();
  rows[0][lane] = rows[1][lane] = rows[2][lane] = lane;
  vkk::barrier();
  for (int i = 0; i < 127; ++i) {
    int next = inputs[vkk::global_id()][i / 2];
    if (i >= lane)
      next += rows[(i + 1) % 3][lane ^ 1] ^ rows[(i + 2) % 3][lane ^ 2];
    rows[i % 3][lane] = next;
    vkk::barrier();
  }
  Results(exact, close)(rows[0][lane], rows[1][lane], rows[2][lane]);
}

// CHECK-LABEL: define {{.*}}arithmetic
// CHECK-COUNT-5: mul i32 {{.*}}, 747796405
[[vkk::kernel]] void arithmetic(Inputs inputs, Exact exact, Close close) {
  unsigned state = inputs[vkk::global_id()][0];
  for (int i = 0; i < vkk::global_id(); ++i)
    state = (state ^ state >> 13) * 747796405 + i;
  Results(exact, close)(state);
}
