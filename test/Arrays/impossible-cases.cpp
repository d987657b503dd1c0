// A switch's default that cannot be reached is no run-time condition on the statements after it.
// The optimizer makes such switches too, as it does of this reshape under physical addressing.
// ALSO-ON-OPENCL: bufferDeviceAddress
// DEFINE: %{arguments} = k 'x=[1,2,3,4,5,6,7,8]' y=zeros:2x2 mode=6 --print y
// RUN: vkkc %s -o %t.O0 -O0 --addressing=physical
// RUN: vkkc-run %t.O0 %{arguments} | FileCheck %s
// RUN: vkkc %s -o %t.O2 -O2 --addressing=physical
// RUN: vkkc-run %t.O2 %{arguments} | FileCheck %s
#include <vkk/kernel.h>

using namespace vkk;

// CHECK{LITERAL}: y = [[6, 12], [18, 24]]
[[vkk::array_kernel]] void k(view<const float> x, view<float, 2> y, int mode) {
  float scale = 0;
  switch (mode & 3) {
  case 0: scale = sqrt(float(mode)); break;
  case 1: scale = 1 / float(mode); break;
  case 2: scale = float(mode); break;
  default: scale = x[0];
  }
  int rows = int(x.size() / 4);
  y = reshape(x(slice(0, x.size() / 2)), rows, 2) * scale;
}
