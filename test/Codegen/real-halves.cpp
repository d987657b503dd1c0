// _Float16 rounds each operation to the nearest half, ties to even.
// ALSO-ON-OPENCL: cl_khr_fp16
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t mix --global 1 'x=[2,3,0,0,0]' 'y=[0.1]' 'n=[2051]' --print y --print n --print x | FileCheck %s
// CHECK: y = [0.6665039]
// CHECK: n = [3]
// CHECK: x = [2, 3, 0.099975586, 2052, 1.4140625]
#include <vkk/kernel.h>

[[vkk::kernel]] void mix(_Float16* x, float* y, int* n) {
  x[2] = _Float16(y[0]);
  x[3] = _Float16(n[0]);
  x[4] = __builtin_sqrtf16(x[0]);
  y[0] = x[0] / x[1];
  n[0] = int(x[1]);
}
