// NVIDIA's driver can crash on a bool that a loop carries from one round to the next.
// RUN: vkkc %s --emit=spirv-asm | FileCheck %s
// CHECK-NOT: OpPhi %bool
// RUN: %{needs-workaround}
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=-O0 %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
#include "../Library/Inputs/results.h"

[[vkk::kernel]] void after_a_rise(Inputs inputs, vkk::view<int, 2> exact,
                                  vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  bool rose = false;
  int total = 0;
  for (int k = 1; k < 8 + (in[0] & 31); ++k) {
    if (rose)
      total += in[k];
    rose = in[k] > in[k - 1];
  }
  Results(exact, close)(total);
}
