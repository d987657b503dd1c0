// NVIDIA's driver drops a conversion to a half, and with it the rounding, if one back follows.
// RUN: %{needs-workaround}
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t round_trip --global 4 'x=[2049,2051,0.1,1e-9]' --print x | FileCheck %s
// CHECK: x = [2048, 2052, 0.099975586, 0]
#include <vkk/kernel.h>

[[vkk::kernel]] void round_trip(float* x) {
  int i = vkk::global_id();
  x[i] = static_cast<_Float16>(x[i]);
}
